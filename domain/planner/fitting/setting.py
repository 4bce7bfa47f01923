"""What is given for one day: its two nights, its anchors, and the hours that the days around it leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from domain.catalog.destination import Town
from domain.clock import instant_at, minute_of, round_down, round_up
from domain.itinerary.limits import DAY_END, DAY_START
from domain.planner.fitting.anchors import Anchor
from domain.planner.fitting.nights import LANDS_TO_SLEEP_BEFORE, Night
from domain.planner.fitting.region import Region
from domain.planner.outline.transfers import Base

TO_BED_AND_UP_AGAIN = 7 * 60  # after a landing in the night


@dataclass(frozen=True)
class Setting:
    region: Region
    date: date
    start: Night
    end: Night
    anchors: Sequence[Anchor]  # in order
    free_from: int  # the instant when the days before let go of the traveller
    next_anchor: Anchor | None  # of a later day
    slept_in: set[Town]  # over the whole trip

    @property
    def wakes_in_trip(self) -> bool:
        if self.start.door or not self.start.place:
            return bool(self.start.door)
        return bool(self.end.door or any(anchor.from_trip for anchor in self.anchors[:1]))  # after a night on board

    def hours_in(self, town: Town) -> tuple[int, int]:
        """A booked arrival or departure takes the place of the time that the request gave for it."""
        request, midnight = self.region.context.request, instant_at(self.date, 0, town.time_zone)
        arrives = any(anchor.into_trip and not anchor.from_trip for anchor in self.anchors)
        leaves = any(anchor.from_trip and not anchor.into_trip for anchor in self.anchors)
        start = (self.date == request.start_date and not arrives and request.arrival_time) or request.day_start
        end = (self.date == request.dates[-1] and not leaves and request.departure_time) or request.day_end
        opens, closes = minute_of(start) if start else DAY_START, minute_of(end) if end else DAY_END
        free = self.free_from - midnight
        sleeps_first = self.start.door and free <= LANDS_TO_SLEEP_BEFORE * 60
        opens = max(opens, free + (TO_BED_AND_UP_AGAIN if sleeps_first else 0))
        if (sets_out := self.sets_out_again) is not None:
            closes = min(closes, sets_out - midnight)
        return round_up(opens), max(0, round_down(closes))

    @property
    def sets_out_again(self) -> int | None:
        """When the traveller must leave this night's lodging for a later day's journey."""
        if not (self.next_anchor and self.end.door):
            return None
        return self.next_anchor.due - self.region.way(self.end.location, self.next_anchor.start).with_time_to_spare

    def seen_from(self, door: Base) -> frozenset[str]:
        return self.region.seen_from(door.town, self.slept_in)
