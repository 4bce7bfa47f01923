"""Fits bookings into a planned trip. A day that they do not touch stays as it is; the others are solved again."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from domain.clock import instant_at
from domain.itinerary.context import PlanContext
from domain.itinerary.hours import is_night_away
from domain.itinerary.notices import seen_in
from domain.itinerary.order import is_journey
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import BookedStop, BookingKind, CustomStop, Reservation, Stop, Visit
from domain.itinerary.times import span
from domain.planner.fitting.anchors import Anchor, day_holding, journeys_among
from domain.planner.fitting.filling import filled, joined
from domain.planner.fitting.fit import Fit
from domain.planner.fitting.nights import Night, nights_for
from domain.planner.fitting.placing import Layout, laid_out
from domain.planner.fitting.region import Region
from domain.planner.fitting.setting import Setting
from domain.planner.fitting.stops import Booked
from domain.travel.legs import Leg

LANDMARK = 4  # from this prominence, a visit that loses its place is worth planning the town's other days again


async def fitted(plan: Plan, context: PlanContext, booked: Booked, own: Sequence[Stop], was: Sequence[Day]) -> Fit:
    """`own` are the traveller's locked and custom stops, and `was` the days that may hold the booked stops already."""
    fitting = await asyncio.to_thread(_Fitting, plan, context, booked, own, was)
    fit = await fitting.solved(())
    lost = [visit for day in plan.days for visit in day.visits if visit.site_id not in seen_in(fit.days)]
    towns = {
        context.sites[v.site_id].town_id
        for v in lost
        if context.is_must(v) or context.sites[v.site_id].prominence >= LANDMARK
    }
    also = [
        day.date
        for day, new in zip(plan.days, fit.days, strict=True)
        if new is day and any(context.sites[v.site_id].town_id in towns and not is_night_away(v) for v in day.visits)
    ]
    return await fitting.solved(also) if also else fit


class _Fitting:
    def __init__(
        self, plan: Plan, context: PlanContext, booked: Booked, own: Sequence[Stop], was: Sequence[Day]
    ) -> None:
        self.plan, self.context, self.untimed = plan, context, booked.untimed
        self.dates, self.was = context.request.dates, {day.date: day.stops for day in was}
        reservations = [*(stop.reservation for stop in booked.timed), *booked.untimed]
        self.taken = {each.site_id for each in reservations if each.site_id}  # sites that are seen at a fixed time
        self.taken |= {stop.site_id for stop in own if isinstance(stop, Visit)}
        self.region = Region.of(plan, reservations, context)
        fixed = [*booked.timed, *own]
        self.journeys = journeys_among(fixed, self.region)
        self.timed = [stop for stop in fixed if not is_journey(stop)]
        self.stays = [each for each in booked.untimed if each.kind is BookingKind.LODGING]
        seen = {context.sites[id].town_id for id in seen_in(plan.days) if id in context.sites}
        destinations = (context.atlas.destinations[id] for id in context.request.destination_ids)
        missed = {d.base for d in destinations if plan.reservations and not any(town.id in seen for town in d.towns)}
        goals = {*filter(None, self.region.usual), *missed}
        self.nights = nights_for(self.region, self.journeys, self.stays, self.timed, goals)

    async def solved(self, also: Collection[date]) -> Fit:
        laid = await asyncio.to_thread(lambda: list(self._laid_out(also)))
        layouts = [layout for _, layout in laid if layout]
        kept = [day for day, layout in laid if not layout]
        removed = {out.site_id for out in self.plan.left_out if out.reason.code == "REMOVED"}
        pieces = await filled(self.context, layouts, kept, self.taken | removed, seen_in(self.plan.days))
        days = await asyncio.to_thread(lambda: [joined(d, lay, pieces, self.region) if lay else d for d, lay in laid])
        nights = zip(days, self.nights, self.nights[1:], strict=False)
        away = [day.date for day, start, end in nights if not (start.door or end.door or day.visits)]
        return Fit(days, self._out_of_reach, away)

    def _laid_out(self, also: Collection[date]) -> Iterator[tuple[Day, Layout | None]]:
        """Each day as it was, or else its ends with a new layout."""
        start, free = self.nights[0], instant_at(self.dates[0], -3 * 24 * 60, "UTC")
        slept_in = {night.door.town for night in self.nights[1:-1] if night.door}
        self._out_of_reach: list[Stop] = []
        for day, end in zip(self.plan.days, self.nights[1:], strict=True):
            anchors = [journey for journey in self.journeys if journey.date == day.date]
            later = next((journey for journey in self.journeys if journey.date > day.date), None)
            setting = Setting(self.region, day.date, start, end, anchors, free, later, slept_in)
            timed = [stop for stop in self.timed if day_holding(stop, self.dates) == day.date]
            untimed = [each for each in self.untimed if self._day_for(each) == day.date]
            fixed = [*(anchor.stop for anchor in anchors), *timed]
            if day.date not in also and _has(day, fixed, untimed) and self._suits(day, setting):
                yield day, None
                stops = [*day.stops]
                start = end if day.end == end.location or not day.end else Night(day.end, self.region.door_at(day.end))
            else:
                layout = laid_out(setting, timed, untimed, self.was.get(day.date, ()))
                self._out_of_reach += layout.out_of_reach
                yield replace(day, start=start.location, end=end.location, overnight=end.place), layout
                stops, start = [part for part in (*layout.inside, *layout.parts) if isinstance(part, Stop)], end
            free = max([free, *(Anchor(stop, day.date).free for stop in stops)])

    def _suits(self, day: Day, setting: Setting) -> bool:
        """Whether its ends, its night and its hours are still right."""
        end, last = setting.end, day.stops[-1] if day.stops else None
        on_board = last and is_night_away(last) and not isinstance(last, BookedStop) and end.door and not end.stay
        if on_board and end.door:
            ends_well = end.door.town == self.region.usual[self.dates.index(day.date) + 1]
        else:
            ends_well = day.end == end.location and day.overnight == end.place
        if (
            not ends_well
            or day.start != setting.start.location
            or any(v.site_id in self.taken and not v.locked for v in day.visits)
        ):
            return False
        if not last:
            return not (setting.start.door and self.plan.reservations)
        first, sets_out = day.stops[0], setting.sets_out_again
        is_late = not isinstance(first, BookedStop) and setting.free_from + _way(first.leg) > span(first)[0]
        back = span(last)[1] + _way(day.return_leg)
        return not is_late and (sets_out is None or isinstance(last, BookedStop) or back <= sets_out)

    def _day_for(self, booked: Reservation) -> date | None:
        """A check-in is on the first evening that the traveller is there for. One before the trip has no stop."""
        if booked.start_date < self.dates[0]:
            return self.dates[0] if booked.kind not in (BookingKind.LODGING, BookingKind.RENTAL) else None
        evenings = zip(self.dates, self.nights[1:], strict=True) if booked.kind is BookingKind.LODGING else ()
        return next((day for day, night in evenings if night.door and day in booked.nights), booked.start_date)


def _way(leg: Leg | None) -> int:
    return leg.minutes if leg else 0


def _has_stop_for(day: Day, booked: Reservation) -> bool:
    return any(isinstance(stop, BookedStop) and stop.reservation == booked for stop in day.stops)


def _has(day: Day, fixed: Sequence[Stop], untimed: Sequence[Reservation]) -> bool:
    """Whether the day's fixed stops are just these."""
    held = [stop for stop in day.stops if stop.locked or isinstance(stop, CustomStop)]
    timed = {
        replace(stop, leg=None) for stop in held if not (isinstance(stop, BookedStop) and stop.reservation in untimed)
    }
    return timed == {replace(stop, leg=None) for stop in fixed} and all(_has_stop_for(day, each) for each in untimed)
