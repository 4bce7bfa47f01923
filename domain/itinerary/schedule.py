"""Gives a day's stops their times and legs, in the order given. What lies before the first change is not touched."""

from dataclasses import replace
from itertools import pairwise

from domain.catalog.restaurant import MealKind
from domain.catalog.site import BestTime, Site
from domain.clock import instant_at, round_down, round_up
from domain.itinerary import refusals
from domain.itinerary.context import PlanContext
from domain.itinerary.hours import day_hours, first_start, good_hours, lies_in, open_hours
from domain.itinerary.legs import entrance
from domain.itinerary.limits import DAWN_START
from domain.itinerary.order import Departure, StopOrder, is_journey, margins
from domain.itinerary.plan import Day
from domain.itinerary.refusals import Clash
from domain.itinerary.stops import BookedStop, Meal, Rest, Stop, Transfer
from domain.itinerary.times import span, starting
from domain.travel.legs import Leg, LegMode

USUAL_MEALTIME = {MealKind.BREAKFAST: 7 * 60, MealKind.LUNCH: 11 * 60 + 30, MealKind.DINNER: 18 * 60}
SHORTEST_REST = 30
LONGEST_LEG = 10 * 60
JOURNEY_MINUTES = 90  # a longer leg is taken to be made during a stop without a location, if one comes before it
NEARBY_KM = 2.5


def retimed(context: PlanContext, day: Day, order: StopOrder, departure: Departure | None = None) -> Day:
    """`day` is the day as it was. Raises a `Clash`."""
    try:
        return _Walk(context, day, order, departure, waits_for_good_hours=True).through_the_day()
    except Clash:
        return _Walk(context, day, order, departure, waits_for_good_hours=False).through_the_day()


class _Walk:
    def __init__(
        self,
        context: PlanContext,
        day: Day,
        order: StopOrder,
        departure: Departure | None,
        *,
        waits_for_good_hours: bool,
    ) -> None:
        self.context, self.day, self.order, self.departure, self.is_patient = (
            context,
            day,
            order,
            departure,
            waits_for_good_hours,
        )
        self.before = {stop.key: stop for stop in day.stops if stop.key not in order.loose}
        self.timed: list[Stop] = []
        self.here = departure.location if departure and departure.location else day.start

    def through_the_day(self) -> Day:
        past = self.departure.past if self.departure else ()
        stops = tuple(stop for stop in self.order.stops if stop not in past)
        for position, stop in enumerate(stops):
            if self._is_untouched(stop):
                self._take(stop)
            elif isinstance(stop, Rest) and stop == self.before.get(stop.key) and not self.order.is_fixed(stop):
                self._rest(stop, stops[position + 1 :])
            else:
                self._take(self._timed(self._beside_the_others(stop, stops[position + 1 :])))
        way_back = self._leg(None) if self.timed or self.here != self.day.end else None
        return replace(self.day, stops=(*past, *self.timed), return_leg=way_back)

    def _take(self, stop: Stop) -> None:
        self.timed.append(stop)
        self.here = stop.location or (None if is_journey(stop) else self.here)

    def _is_untouched(self, stop: Stop) -> bool:
        if stop.key in self.order.loose or (*self.timed, stop) != self.day.stops[: len(self.timed) + 1]:
            return False
        if isinstance(stop, Rest) and not stop.locked:
            return False
        moved = self.departure and self.departure.location
        return bool(self.timed) or (not moved and self._arrival(stop, stop.leg) <= span(stop)[0])

    def _timed(self, stop: Stop) -> Stop:
        leg, date = self._leg(stop), self.day.date
        arrival, hours = self._arrival(stop, leg), open_hours(self.context, stop, date)
        if self.order.is_fixed(stop):
            if arrival > span(stop)[0] and not self._is_as_booked(stop, arrival):
                earlier = self.timed[-1] if self.timed else self.departure.after if self.departure else None
                late = refusals.out_of_reach(stop, arrival, self.day.time_zone)
                raise refusals.overlap(earlier, stop, leg) if earlier else late
        else:
            stop = starting(stop, self._start(stop, arrival, leg))
            if stop.starts_at.date() > date:
                raise refusals.past_midnight(stop, date)
        was = self.before.get(stop.key)
        is_as_it_was = was and span(was) == span(stop) and was.name == stop.name  # then the catalog cannot undo it
        if hours is not None and not is_as_it_was and not lies_in(hours, stop):
            raise refusals.closed(stop, date, hours, self.day.time_zone)
        return replace(stop, leg=leg)

    def _is_as_booked(self, stop: Stop, arrival: int) -> bool:
        """A tight connection beside a booking is no fault of this change, if this change did not make it."""
        if not self.timed:
            after = self.departure.after if self.departure else None
            return isinstance(stop, BookedStop) and (
                isinstance(after, BookedStop) or arrival - stop.minutes_before <= span(stop)[0]
            )
        pair = self.timed[-1], stop
        as_it_was = [(other.key, span(other)) for other in pair] in (
            [(other.key, span(other)) for other in two] for two in pairwise(self.day.stops)
        )
        booked = [isinstance(other, BookedStop) for other in pair]
        return all(booked) or (any(booked) and as_it_was)

    def _start(self, stop: Stop, arrival: int, leg: Leg | None) -> int:
        earliest = max(arrival, self._wish(stop, round_up(leg.minutes) if leg else 0))
        was = self.before.get(stop.key)
        if was and span(was)[0] == earliest:
            return earliest
        earliest = round_up(earliest)
        good = first_start(good_hours(self.context, stop, self.day.date), earliest, stop.minutes)
        if good is not None and self.is_patient:
            return good
        return first_start(open_hours(self.context, stop, self.day.date), earliest, stop.minutes) or earliest

    def _wish(self, stop: Stop, way: int) -> int:
        """The time before which a stop does not start, even if the traveller could be there."""
        date, zone, request = self.day.date, self.day.time_zone, self.context.request
        opens, site = day_hours(self.context, self.day)[0], self.context.place_of(stop)
        best_time = site.best_time if isinstance(site, Site) else None
        if best_time is BestTime.DAWN and not (request.day_start or request.arrival_time):
            opens = instant_at(date, DAWN_START, zone)
        wish = opens + (0 if self.timed else way)
        if isinstance(stop, Meal) and self.is_patient:
            wish = instant_at(date, USUAL_MEALTIME[stop.kind], zone)
        if not (was := self.before.get(stop.key)):
            return wish
        has_its_hour = best_time in (BestTime.SUNSET, BestTime.AFTERNOON) or stop.included_meals
        if has_its_hour or not self.order.closes_gaps or isinstance(stop, Transfer) or self._was_waited_for(was):
            return span(was)[0]
        return min(wish, span(was)[0])

    def _was_waited_for(self, stop: Stop) -> bool:
        """A stop that did not follow straight on from the one before has its time for a reason."""
        position = self.day.stops.index(stop)
        earlier = self.day.stops[position - 1] if position else None
        free = span(earlier)[1] if earlier else day_hours(self.context, self.day)[0]
        return isinstance(earlier, Rest) or span(stop)[0] > round_up(free + (stop.leg.minutes if stop.leg else 0))

    def _rest(self, rest: Rest, later: tuple[Stop, ...]) -> None:
        """It fills the time up to the next stop that has one, and vanishes if that is too little."""
        leg = self._leg(rest)
        start = round_up(self._arrival(rest, leg)) if self.timed or self.departure else span(rest)[0]
        start = max(start, day_hours(self.context, self.day)[0])
        loose = next((k for k, stop in enumerate(later) if stop.key not in self.order.loose), len(later))
        end = span(later[loose])[0] if loose < len(later) else span(rest)[1]
        for k in reversed(range(min(loose + 1, len(later)))):
            if k < loose:
                hours = good_hours(self.context, later[k], self.day.date)
                end = min([end, *(closes for _, closes in (hours or [])[-1:])]) - later[k].minutes
            end -= margins(later[k])[0] + round_up(
                self.context.ways.minutes((later[k - 1] if k else rest).location, entrance(later[k]))
            )
        if round_down(end) - start >= SHORTEST_REST:
            self._take(replace(starting(rest, start, round_down(end) - start), leg=leg))

    def _beside_the_others(self, stop: Stop, later: tuple[Stop, ...]) -> Stop:
        """A meal without a restaurant is eaten wherever the traveller is."""
        if not isinstance(stop, Meal) or stop.restaurant_id or stop.locked:
            return stop
        around = (self.here, entrance(later[0]) if later else self.day.end)
        is_beside = stop.location and any(
            waypoint and waypoint.km_to(stop.location) <= NEARBY_KM for waypoint in around
        )
        return stop if is_beside else replace(stop, location=self.here)

    def _leg(self, stop: Stop | None) -> Leg | None:
        """To the stop, or with none, to the day's end."""
        earlier = self.timed[-1] if self.timed else None
        leg = self.context.ways.leg(self.here, entrance(stop) if stop else self.day.end, may_fly=not self.day.start)
        if leg and earlier and not earlier.location and leg.minutes > JOURNEY_MINUTES:
            return None
        if leg and leg.minutes > LONGEST_LEG and leg.mode is not LegMode.FLIGHT:
            if (earlier or stop) and all(isinstance(end, BookedStop | None) for end in (earlier, stop)):
                return None
            start, end = f"'{earlier.name}'" if earlier else "the day's start", f"'{stop.name}'" if stop else "its end"
            raise refusals.impossible_leg(start, end, leg, *filter(None, (earlier, stop)))
        return leg

    def _arrival(self, stop: Stop, leg: Leg | None) -> int:
        earlier = self.timed[-1] if self.timed else self.departure and self.departure.after
        way = (margins(earlier)[1] if earlier else 0) + (leg.minutes if leg else 0) + margins(stop)[0]
        if self.timed:
            return span(self.timed[-1])[1] + way
        # Across the date line, a later date can come first.
        is_ahead = self.departure and self.departure.after and span(stop)[1] <= span(self.departure.after)[0]
        if self.departure and not (is_ahead and self.order.is_fixed(stop)):
            return self.departure.at + way
        return instant_at(self.day.date, -24 * 60, self.day.time_zone)
