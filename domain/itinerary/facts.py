"""What a getaway's plan holds besides its days. Saved as it is, so a field can be added, with a default."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.money import Money


class FactTopic(StrEnum):
    WAY_OUT = "way_out"
    WAY_BACK = "way_back"
    LODGING = "lodging"
    FOOD = "food"
    SIGHTS = "sights"


class FactStatus(StrEnum):
    VERIFIED = "verified"  # it stands in the text of the page at `url`
    ESTIMATED = "estimated"
    NOT_FOUND = "not_found"
    FAILED = "failed"  # the search or the model gave no answer, so nothing is known either way


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    topic: FactTopic
    status: FactStatus
    text: str
    source: str
    url: str | None = None
    checked_at: datetime
    name: str | None = None  # of a hotel, a dish or a sight
    minutes: int | None = None
    train_number: str | None = None
    price: Money | None = None


class VerdictRating(StrEnum):
    """From the best to the worst."""

    WORTH_IT = "worth_it"
    BORDERLINE = "borderline"
    NOT_WORTH_IT = "not_worth_it"


class GroundTopic(StrEnum):
    TIME = "time"
    WEATHER = "weather"
    COST = "cost"
    WALKING = "walking"
    SIGHTS = "sights"


@dataclass(frozen=True, slots=True)
class Ground:
    topic: GroundTopic
    rating: VerdictRating
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    rating: VerdictRating
    text: str
    grounds: tuple[Ground, ...]
    road_minutes: int
    minutes_there: int  # awake
    total_cost: Money  # for one person, with fares and lodging
    walking_intensity: float
