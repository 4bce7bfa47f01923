"""What the assistant says. It is saved as it is, so a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.i18n import Notice
from domain.travel.estimates import TravelEstimate


class Intent(StrEnum):
    ASK_RECOMMENDATION = "ask_recommendation"
    PROVIDE_PREFERENCE = "provide_preference"
    INQUIRE = "inquire"
    ACCEPT_RECOMMENDATION = "accept_recommendation"
    REJECT_RECOMMENDATION = "reject_recommendation"


class Action(StrEnum):
    RECOMMEND = "recommend"
    ANSWER = "answer"
    REQUEST_INFORMATION = "request_information"
    ACKNOWLEDGE = "acknowledge"
    PROPOSE_CHANGE = "propose_change"


@dataclass(frozen=True, slots=True, kw_only=True)
class Citation:
    title: str
    excerpt: str  # word for word
    url: str | None = None
    credit: str | None = None
    document_id: str | None = None
    page: int | None = None


@dataclass(frozen=True, slots=True)
class ToolResult:
    tool: str
    result: dict[str, Any]  # plain JSON


@dataclass(frozen=True, slots=True, kw_only=True)
class Fairness:
    """The Societal Fairness Indicator and its parts. Each runs from 0 to 1, and lower is better."""

    total: float
    transport: float
    popularity: float
    crowding: float
    time: float  # these three make up `transport`
    co2: float
    cost: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Recommendation:
    destination_id: str
    fit: float
    fairness: Fairness
    best_way: TravelEstimate | None = None
    greenest_way: TravelEstimate | None = None
    quieter_month: int | None = None


@dataclass(frozen=True, slots=True)
class TripOffer:
    destination_id: str
    text: str  # a request for the planner


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    id: str = ""
    text: str
    intents: tuple[Intent, ...] = ()
    action: Action = Action.ANSWER
    found: bool = True
    citations: tuple[Citation, ...] = ()
    tools: tuple[ToolResult, ...] = ()
    recommendations: tuple[Recommendation, ...] = ()
    offer: TripOffer | None = None
    proposal_id: str | None = None
    notices: tuple[Notice, ...] = ()
