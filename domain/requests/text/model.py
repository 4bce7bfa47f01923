from dataclasses import dataclass, field

from domain.money import Money
from domain.requests.hotels import Quarter
from domain.requests.model import RequestFields
from domain.requests.notices import Guess
from domain.requests.text.changes import RequestChange


@dataclass(frozen=True, slots=True, kw_only=True)
class ParsedRequest:
    """What a text says, with no defaults and no limits. Places are given by ID."""

    fields: RequestFields
    likely: RequestFields = field(default_factory=RequestFields)  # only hinted at: the Saturday of "a weekend"
    part_of_day: RequestFields | None = None  # the hours of "this afternoon", should the trip last one day
    is_anywhere: bool = False  # "somewhere" leaves the choice of a place to us
    wants_one_base: bool = False
    seeks_ripe_rice: bool = False
    change: RequestChange | None = None  # only against an earlier request
    refused_tags: tuple[str, ...] = ()
    unwanted_tags: tuple[str, ...] = ()  # those, and the kinds that are only no longer asked for
    fewer: tuple[str, ...] = ()  # tags and categories of which only the landmarks are wanted
    cost_per_person: bool = False  # the sums in `fields` are still to be multiplied by the party
    cost_per_day: bool = False  # and by the days
    hotels: tuple[tuple[str, str | None], ...] = ()  # each name, and its destination if the text tells
    quarters: tuple[Quarter, ...] = ()
    unknown_places: tuple[str, ...] = ()
    impossible_date: str | None = None
    guesses: tuple[Guess, ...] = ()

    def total_cost(self, cost: Money, people: int, days: int) -> Money:
        return cost.times((people if self.cost_per_person else 1) * (days if self.cost_per_day else 1))
