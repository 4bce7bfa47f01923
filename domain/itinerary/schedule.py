"""The one place where stops get their times and legs. It keeps the order that it is given, and refuses nothing."""

from dataclasses import dataclass, replace
from typing import TypeGuard

from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import instant_at, round_down, round_up
from domain.concurrency import stop_if_abandoned
from domain.geo import Coordinates
from domain.itinerary.context import PlanContext
from domain.itinerary.hours import day_hours, first_start, good_hours, open_hours, told_hours
from domain.itinerary.limits import DAWN_START
from domain.itinerary.order import StartPoint, StopOrder
from domain.itinerary.plan import Day
from domain.itinerary.rules import Violation, check_day
from domain.itinerary.stops import Meal, Rest, Stop, Transfer
from domain.itinerary.times import is_free_time, is_journey, is_night_away, margins, release, span, starting
from domain.travel.legs import Leg

USUAL_MEALTIME = {MealKind.BREAKFAST: 7 * 60, MealKind.LUNCH: 11 * 60 + 30, MealKind.DINNER: 18 * 60}
REST_VANISHES_UNDER = 30
JOURNEY_MINUTES = 90  # a longer leg is taken to be made during a stop without a location, if one comes before it
NEARBY_KM = 2.5


@dataclass(frozen=True, slots=True)
class ScheduledDay:
    day: Day
    violations: list[Violation]

    @property
    def hard(self) -> list[Violation]:
        return [violation for violation in self.violations if violation.is_hard]


def schedule(day: Day, order: StopOrder, context: PlanContext, start: StartPoint | None = None) -> ScheduledDay:
    """`day` gives the date and the two ends, and any stops that it has are how they were: gaps are closed against them.

    Stops wait for their good hours, such as a meal's usual time, unless the day only works without waiting.
    """
    stop_if_abandoned()
    if not day.start and (first := next((s for s in order.stops if s.location and not is_journey(s)), None)):
        day = replace(day, time_zone=str(first.starts_at.tzinfo))  # with no lodging, it is spent where its stops are
    patient = _Pass(day, order, context, start, waits=True).run()
    if not patient.hard:
        return patient
    hasty = _Pass(day, order, context, start, waits=False).run()
    return hasty if hasty.hard != patient.hard and len(hasty.hard) <= len(patient.hard) else patient


class _Pass:
    """One forward pass through the day.

    A fixed stop keeps its time, and a loose one takes the first that works. Any other is pushed later if need be, and
    drawn earlier only if it had followed straight on. A rest fills the time that is left before the next stop.
    """

    def __init__(
        self, day: Day, order: StopOrder, context: PlanContext, start: StartPoint | None, *, waits: bool
    ) -> None:
        self.day, self.order, self.context, self.start, self.waits = day, order, context, start, waits
        self.opens = day_hours(context.request, day.date, day.time_zone)[0]
        self.earlier_stops = day.stops  # none, if the planner has just made the day
        self.timed: list[Stop] = []
        self.here = start.location or day.start or start.night_location if start else day.start

    def run(self) -> ScheduledDay:
        past = self.start.past if self.start else ()
        ahead = self.order.stops[len(past) :]
        stops = tuple(
            s for k, s in enumerate(ahead) if not (k and self._stretches(ahead[k - 1]) and self._stretches(s))
        )
        for position, stop in enumerate(stops):
            later = stops[position + 1 :]
            if self._stretches(stop):
                self._rest(stop, later)
            else:
                self._take(stop if self._is_untouched(stop, later) else self._time(self._seat(stop, later)))
        way_back = self._leg(None) if self.timed or self.here != self.day.end else None
        day = replace(self.day, stops=(*past, *self.timed), return_leg=way_back)
        return ScheduledDay(day, check_day(day, self.context, self.start))

    def _stretches(self, stop: Stop) -> TypeGuard[Rest]:
        """A rest that was given no length. Two in a row are one."""
        return is_free_time(stop) and not (stop.chosen or self.order.is_fixed(stop) or stop.key in self.order.loose)

    def _take(self, stop: Stop) -> None:
        self.timed.append(stop)
        self.here = stop.location or (None if is_journey(stop) else _door(stop) or self.here)

    def _is_untouched(self, stop: Stop, later: tuple[Stop, ...]) -> bool:
        """What lies before the first change stays just as it is, but for a meal that was placed by what followed it."""
        followed_by = self.earlier_stops[len(self.timed) + 1 :][:1]
        if followed_by != later[:1] and self._seat(stop, later) is not stop:
            return False
        if stop.key in self.order.loose or (*self.timed, stop) != self.earlier_stops[: len(self.timed) + 1]:
            return False
        return self._arrival(stop, stop.leg) <= span(stop)[0]

    def _time(self, stop: Stop) -> Stop:
        leg = self._leg(stop)
        if self.order.is_fixed(stop):
            return replace(stop, leg=leg)
        start = max(self._arrival(stop, leg), self._not_before(stop, round_up(leg.minutes) if leg else 0))
        if start != span(stop)[0] or stop.key in self.order.loose:
            start, date = round_up(start), self.day.date
            good = first_start(good_hours(self.context, stop, date), start, stop.minutes) if self.waits else None
            start = good or first_start(open_hours(self.context, stop, date), start, stop.minutes) or start
            stop = starting(stop, start)
        return replace(stop, leg=leg)

    def _not_before(self, stop: Stop, way: int) -> int:
        """The time before which a stop does not start, even if the traveller could be there."""
        date, zone, site = self.day.date, self.day.time_zone, self.context.place_of(stop)
        is_loose, best_time = stop.key in self.order.loose, site.best_time if isinstance(site, Site) else None
        has_its_hour = best_time in (BestTime.SUNSET, BestTime.AFTERNOON) or stop.included_meals
        if not is_loose and (has_its_hour or isinstance(stop, Transfer) or not self._followed_straight_on(stop)):
            return span(stop)[0]
        at_dawn = best_time is BestTime.DAWN and not told_hours(self.context.request, date)[0]
        earliest = (instant_at(date, DAWN_START, zone) if at_dawn else self.opens) + (0 if self.timed else way)
        if isinstance(stop, Meal) and self.waits:
            earliest = instant_at(date, USUAL_MEALTIME[stop.kind], zone)
        return earliest if is_loose else min(earliest, span(stop)[0])

    def _followed_straight_on(self, stop: Stop) -> bool:
        """Only such a stop closes a gap. One that was waited for has its time for a reason."""
        keys = [other.key for other in self.earlier_stops]
        if not self.order.closes_gaps or stop.key not in keys:
            return False
        position = keys.index(stop.key)
        was, earlier = self.earlier_stops[position], self.earlier_stops[position - 1] if position else None
        arrival = (span(earlier)[1] if earlier else self.opens) + (was.leg.minutes if was.leg else 0)
        return not isinstance(earlier, Rest) and span(was)[0] <= round_up(arrival)

    def _rest(self, rest: Rest, later: tuple[Stop, ...]) -> None:
        """It fills the time up to the next stop that has one, and vanishes if that is too little."""
        leg = self._leg(rest)
        is_resumed = self.timed or (self.start and self.start.location)
        start = max(round_up(self._arrival(rest, leg)), self.opens if is_resumed else span(rest)[0])
        timed = next((k for k, stop in enumerate(later) if stop.key not in self.order.loose), len(later))
        end = span(later[timed])[0] if timed < len(later) else span(rest)[1]
        for k in reversed(range(min(timed + 1, len(later)))):
            if k < timed:
                hours = good_hours(self.context, later[k], self.day.date)
                end = min([end, *(closes for _, closes in (hours or [])[-1:])]) - later[k].minutes
            ends = (later[k - 1] if k else rest).location, _door(later[k])
            way = self.order.legs[ends].minutes if ends in self.order.legs else self.context.legs.minutes(*ends)
            end -= margins(later[k]).before + round_up(way)
        if round_down(end) - start >= REST_VANISHES_UNDER:
            self._take(replace(starting(rest, start, round_down(end) - start), leg=leg))

    def _seat(self, stop: Stop, later: tuple[Stop, ...]) -> Stop:
        """After an edit, a meal without a restaurant is eaten wherever the traveller is."""
        if not isinstance(stop, Meal) or stop.restaurant_id or stop.locked or (_door(stop) and not self.earlier_stops):
            return stop
        around = (self.here, later[0].entrance if later else self.day.end)
        is_beside = stop.location and any(point and point.km_to(stop.location) <= NEARBY_KM for point in around)
        return stop if is_beside else replace(stop, location=self.here)

    def _leg(self, stop: Stop | None) -> Leg | None:
        """To the stop, or with none, to the day's end."""
        earlier, there = self.timed[-1] if self.timed else None, _door(stop) if stop else self.day.end
        ends = [end for end in (earlier, stop) if end]
        if self.here == there and (any(map(is_journey, ends)) or (earlier and is_night_away(earlier))):
            return None
        may_fly = not self.day.start or self.context.is_by_hand or any(end.ticket for end in ends)
        leg = self.order.legs.get((self.here, there)) or self.context.legs.leg(self.here, there, may_fly=may_fly)
        follows_no_place = earlier and not _door(earlier) and not earlier.location
        return None if leg and follows_no_place and leg.minutes > JOURNEY_MINUTES else leg

    def _arrival(self, stop: Stop, leg: Leg | None) -> int:
        """The soonest that it can start."""
        way = (leg.minutes if leg else 0) + margins(stop).before
        if self.timed:
            return release(self.timed[-1]) + way
        return self.start.at + way if self.start else instant_at(self.day.date, -24 * 60, self.day.time_zone)


def _door(stop: Stop) -> Coordinates | None:
    """Where the leg to a stop ends. A stop without a location is made where the planner led the traveller for it."""
    if stop.entrance or not (stop.leg and stop.leg.path):
        return stop.entrance
    return Coordinates(*reversed(stop.leg.path[-1]))
