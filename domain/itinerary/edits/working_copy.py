"""A plan's days while they are being edited."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from domain.errors import ErrorCode, Refusal
from domain.i18n import Notice
from domain.itinerary.context import PlanContext
from domain.itinerary.keys import free_key
from domain.itinerary.order import StopOrder, start_after
from domain.itinerary.plan import Day
from domain.itinerary.rules import Violation, violations_on
from domain.itinerary.schedule import ScheduledDay, schedule
from domain.itinerary.stops import BookedStop, Stop
from domain.itinerary.times import due

MOST_STOPS_A_DAY = 50


@dataclass
class WorkingCopy:
    """A day that cannot be as it was asked for stays unsettled, since a later edit of the same call may mend it."""

    context: PlanContext
    original: Sequence[Day]
    days: list[Day]
    unsettled: dict[int, tuple[StopOrder, Violation]] = field(default_factory=dict)
    pinned: frozenset[str] = frozenset()  # a time given by one edit holds against the others
    dropped: list[tuple[Stop, str]] = field(default_factory=list)  # each with the code of the reason
    news: list[Notice] = field(default_factory=list)

    def copy(self) -> "WorkingCopy":
        return replace(self, days=list(self.days), unsettled=dict(self.unsettled), dropped=list(self.dropped))

    def order(self, index: int) -> StopOrder:
        if index in self.unsettled:
            return self.unsettled[index][0]
        return StopOrder(self.days[index].stops, pinned=self.pinned)

    def stops(self) -> Iterator[tuple[int, Stop]]:
        return ((index, stop) for index in range(len(self.days)) for stop in self.order(index).stops)

    def find(self, key: str, *field: str) -> tuple[int, Stop]:
        if found := next((entry for entry in self.stops() if entry[1].key == key), None):
            return found
        raise Refusal(ErrorCode.NOT_FOUND, "stop_not_found", *field)

    def index_of(self, number: int) -> int:
        if not 1 <= number <= len(self.days):
            raise Refusal(ErrorCode.INVALID, "no_such_day", "day", days=len(self.days), day=number)
        return number - 1

    def new_key(self, stem: str) -> str:
        return free_key(stem, {stop.key for _, stop in self.stops()})

    def schedule(self, index: int, order: StopOrder) -> ScheduledDay:
        """The day as it would be. A hard violation that the edits did not bring about does not count against them."""
        result = schedule(self.days[index], order, self.context, start_after(self.days[:index]))
        return replace(result, violations=[each for each in result.violations if not self._is_inherited(each)])

    def put(self, index: int, order: StopOrder) -> None:
        if len(order.stops) > MOST_STOPS_A_DAY:
            raise Refusal(ErrorCode.TOO_LARGE, "day_full", most=MOST_STOPS_A_DAY)
        self.pinned = (self.pinned - {stop.key for stop in order.stops}) | order.pinned
        if (result := self.schedule(index, order)).hard:
            self.unsettled[index] = order, result.hard[0]
            return
        self.days[index] = result.day
        self.unsettled.pop(index, None)
        if (later := next((k for k in range(index + 1, len(self.days)) if self.order(k).stops), None)) is not None:
            start, first = start_after(self.days[:later]), self.order(later).stops[0]
            if later in self.unsettled or (start and start.at + (first.leg.minutes if first.leg else 0) > due(first)):
                self.put(later, self.order(later))

    def settles(self, index: int, order: StopOrder) -> bool:
        """Makes the change only if the day, and those after it, can take it."""
        trial = self.copy()
        trial.put(index, order)
        if not trial.unsettled:
            self.days, self.pinned = trial.days, trial.pinned
        return not trial.unsettled

    def _is_inherited(self, violation: Violation) -> bool:
        if not violation.is_hard:
            return False
        if violation.stops and all(isinstance(stop, BookedStop) for stop in violation.stops):
            return True
        return violation in violations_on(violation.details["date"], self.original, self.context)
