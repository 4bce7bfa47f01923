"""What a conversation has learnt so far. It is saved as it is, so a new field needs a default."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from domain.i18n import Language


class Topic(StrEnum):
    OVERVIEW = "overview"
    SEE = "see"
    DO = "do"
    EAT = "eat"
    DRINK = "drink"
    BUY = "buy"
    SLEEP = "sleep"
    ROUTE = "route"
    GET_AROUND = "get_around"
    WHEN_TO_GO = "when_to_go"
    STAY_SAFE = "stay_safe"
    COST = "cost"
    CROWDS = "crowds"
    FESTIVALS = "festivals"
    WHY = "why"
    WEATHER = "weather"
    EXCHANGE = "exchange"
    NEARBY = "nearby"
    HOURS = "hours"
    PRICE = "price"
    DURATION = "duration"
    SCHEDULE = "schedule"
    BOOKING = "booking"
    POLICY = "policy"


class Need(StrEnum):
    """What a good recommendation rests on."""

    INTERESTS = "interests"
    ORIGIN = "origin"
    MONTH = "month"


class Facet(StrEnum):
    """A wish replaces an earlier one of its facet. Only interests add up."""

    INTEREST = "interest"
    REGION = "region"
    BUDGET = "budget"
    CROWDS = "crowds"
    CLIMATE = "climate"
    RAIN = "rain"
    WALKING = "walking"
    DISTANCE = "distance"
    TRANSPORT = "transport"
    FOOTPRINT = "footprint"


@dataclass(frozen=True, slots=True)
class Wish:
    facet: Facet
    value: str  # a distance is "near", or the most minutes
    wanted: bool = True  # or else to be avoided
    hard: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class DialogueState:
    """Places are destinations' IDs."""

    language: Language = Language.VI
    origin: str | None = None
    month: int | None = None
    days: int | None = None
    wishes: tuple[Wish, ...] = ()
    remark: str = ""  # the words of the last wish that name nothing we list, such as "Mozart"
    place: str | None = None  # under discussion, like the next three
    site: str | None = None
    day: date | None = None
    topic: Topic | None = None
    shortlist: tuple[str, ...] = ()  # the latest recommendation, in the order given
    offered: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    awaiting: tuple[Need, ...] = ()  # what the last reply asked for
    times_asked: int = 0
    pending: str | None = None  # a question or a change that waits for the place or the day that it is about
    trip_offered: bool = False  # by the last reply
    proposal_id: str | None = None  # likewise

    def wish(self, facet: Facet) -> Wish | None:
        return next((wish for wish in self.wishes if wish.facet is facet and wish.wanted), None)

    @property
    def missing(self) -> tuple[Need, ...]:
        has_taste = self.remark or any(wish.facet is not Facet.REGION for wish in self.wishes)
        known = {Need.INTERESTS: has_taste, Need.ORIGIN: self.origin, Need.MONTH: self.month}
        return tuple(need for need in Need if not known[need])
