"""A plan's days while they are being edited."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext
from domain.itinerary.legs import entrance
from domain.itinerary.order import Departure, StopOrder, is_begun_by, is_journey
from domain.itinerary.plan import Day
from domain.itinerary.refusals import Clash
from domain.itinerary.schedule import retimed
from domain.itinerary.stops import Stop
from domain.itinerary.times import span

MOST_STOPS_A_DAY = 50


@dataclass
class WorkingCopy:
    """A day that cannot be as it was asked for stays unsettled, since a later edit of the same call may mend it."""

    context: PlanContext
    days: list[Day]
    unsettled: dict[int, tuple[StopOrder, Clash]] = field(default_factory=dict)
    pinned: frozenset[str] = frozenset()  # a time given by one edit holds against the others
    dropped: list[tuple[Stop, str]] = field(default_factory=list)  # each with the code of the reason
    resumed: tuple[int, Departure] | None = None  # the day that is taken up part of the way through

    def copy(self) -> "WorkingCopy":
        return WorkingCopy(
            self.context, list(self.days), dict(self.unsettled), self.pinned, list(self.dropped), self.resumed
        )

    def order(self, index: int) -> StopOrder:
        if index in self.unsettled:
            return self.unsettled[index][0]
        return StopOrder(self.days[index].stops, pinned=self.pinned)

    def stops(self) -> Iterator[tuple[int, Stop]]:
        return ((index, stop) for index in range(len(self.days)) for stop in self.order(index).stops)

    def find(self, key: str, *field: str) -> tuple[int, Stop]:
        if found := next((entry for entry in self.stops() if entry[1].key == key), None):
            return found
        hint = " That is its `id`; give its `key`." if key.startswith("stop_") else ""
        raise Refusal(ErrorCode.NOT_FOUND, f"This version has no stop with the key '{key[:120]}'.{hint}", *field)

    def index_of(self, number: int) -> int:
        if not 1 <= number <= len(self.days):
            raise Refusal(ErrorCode.INVALID, f"The trip has days 1 to {len(self.days)}, and no day {number}.", "day")
        return number - 1

    def new_key(self, stem: str) -> str:
        return free_key(stem, {stop.key for _, stop in self.stops()})

    def tried(self, index: int, order: StopOrder) -> Day:
        """The day as it would be. Raises a `Clash`."""
        return retimed(self.context, self._in_its_zone(self.days[index], order), order, self.departure(index))

    def put(self, index: int, order: StopOrder) -> None:
        if len(order.stops) > MOST_STOPS_A_DAY:
            raise Refusal(ErrorCode.TOO_LARGE, f"A day holds at most {MOST_STOPS_A_DAY} stops.")
        self.pinned = (self.pinned - {stop.key for stop in order.stops}) | order.pinned
        try:
            self.days[index] = self.tried(index, order)
        except Clash as clash:
            self.unsettled[index] = order, clash
            return
        self.unsettled.pop(index, None)
        if (later := next((k for k in range(index + 1, len(self.days)) if self.order(k).stops), None)) is not None:
            departure, first = self.departure(later), self.order(later).stops[0]
            if later in self.unsettled or (
                departure and departure.at + (first.leg.minutes if first.leg else 0) > span(first)[0]
            ):
                self.put(later, self.order(later))

    def settles(self, index: int, order: StopOrder) -> bool:
        """Makes the change only if the day, and those after it, can take it."""
        trial = self.copy()
        trial.put(index, order)
        if not trial.unsettled:
            self.days, self.pinned = trial.days, trial.pinned
        return not trial.unsettled

    def at_its_time(self, order: StopOrder, stop: Stop) -> StopOrder:
        """The order with one more stop, placed by the time that it has."""
        ahead = [
            position + 1
            for position, other in enumerate(order.stops)
            if is_begun_by(order, other, span(stop)[0], self.context.ways.minutes(other.location, entrance(stop)))
        ]
        return order.with_pinned(stop, max(ahead, default=0))

    def departure(self, index: int) -> Departure | None:
        """When the days before let go of the traveller."""
        if self.resumed and self.resumed[0] == index:
            return self.resumed[1]
        for earlier in reversed(range(index)):
            if (day := self.days[earlier]).stops:
                return Departure(
                    span(day.stops[-1])[1] + (day.return_leg.minutes if day.return_leg else 0), day.stops[-1]
                )
        return None

    def _in_its_zone(self, day: Day, order: StopOrder) -> Day:
        """A day without a lodging is spent wherever its stops are."""
        first = next((stop for stop in order.stops if stop.location and not is_journey(stop)), None)
        return replace(day, time_zone=str(first.starts_at.tzinfo)) if first and not day.start else day


def free_key(stem: str, taken: set[str]) -> str:
    return next(key for key in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if key not in taken)
