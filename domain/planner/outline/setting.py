"""What is given for one day: its route, its fixed stops, and the time that the days around it leave."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import time
from functools import cached_property

from domain.catalog.restaurant import MealKind
from domain.catalog.transport import LegMode
from domain.clock import local, minute_of, round_down, round_up
from domain.geo import Coordinates, Place
from domain.itinerary.hours import told_hours
from domain.itinerary.limits import DAY_END, DAY_START
from domain.itinerary.order import StartPoint
from domain.itinerary.plan import Day
from domain.itinerary.stops import BookedStop, Stop, Transfer, TripEnd
from domain.itinerary.times import is_journey, is_night_away, is_sleeper, meets, span
from domain.itinerary.wording import say
from domain.planner.booked_stops import AT_A_COUNTER, Appointment
from domain.planner.outline.journeys import FixedJourney
from domain.planner.outline.model import RouteDay
from domain.planner.outline.region import Region
from domain.planner.task import Task
from domain.weather.forecast import DayForecast, WeatherSource

NEXT_DOOR_KM = 3  # a transfer runs to or from a new lodging this near to the old one, in the same time


@dataclass(frozen=True, kw_only=True)
class DaySetting:
    task: Task
    region: Region
    route: RouteDay
    journeys: Sequence[FixedJourney]  # the fixed ones
    appointments: Sequence[Appointment]
    start: StartPoint | None  # when the days before let go of the traveller, or where a trip under way resumes
    awake_from: int  # later than that after a landing in the night
    until: int  # when the traveller must set out for a later day's fixed stop
    wakes_in_trip: bool
    slept_in: set[str]  # the towns, over the whole trip

    @property
    def was(self) -> Day | None:
        return self.task.earlier_days.get(self.route.date)

    @cached_property
    def is_as_planned(self) -> bool:
        """The earlier plan spent this date in the same towns, between the same journeys."""
        had = {(stop.key, span(stop)) for stop in self.was.stops} if self.was else set()
        has_same_journeys = all((journey.stop.key, span(journey.stop)) in had for journey in self.journeys)
        has_same_towns = self.task.keeps_route and self.route.is_as_planned
        return has_same_towns and has_same_journeys and not self._has_lost_a_booking()

    def _has_lost_a_booking(self) -> bool:
        """One that took more time than a counter does. A ticket or a table that only changes its hour is not lost."""
        had = (stop.reservation for stop in self.was.stops if isinstance(stop, BookedStop)) if self.was else ()
        now = self.task.context.reservations
        today = {each.booking_id for each in now if each.start_date == self.route.date and not each.kind.is_journey}
        return any(not (each.kind in AT_A_COUNTER or each in now or each.booking_id in today) for each in had)

    @property
    def told_hours(self) -> tuple[time | None, time | None]:
        """A fixed arrival or departure takes the place of the time that the request gave for it."""
        request, booked = self.task.request, [journey for journey in self.journeys if not meets(journey.stop)]
        if any(journey.into_trip and not journey.from_trip for journey in booked):
            request = replace(request, arrival_time=None)
        if any(journey.from_trip and not journey.into_trip for journey in booked):
            request = replace(request, departure_time=None)
        return told_hours(request, self.route.date)

    @cached_property
    def hours(self) -> tuple[int, int]:
        """When the day opens and closes, in minutes after midnight."""
        start, end = self.told_hours
        return round_up(minute_of(start)) if start else DAY_START, round_down(minute_of(end)) if end else DAY_END

    def minutes(self, start: Coordinates | None, end: Coordinates | None) -> int:
        return self.task.context.legs.minutes(start, end)

    @property
    def skipped_meals(self) -> tuple[MealKind, ...]:
        """They stay out, unless the day was cleared to be planned afresh, or the request now has other meals."""
        was, earlier = self.was, self.task.previous and self.task.previous.request
        if not was or (earlier and earlier.meals != self.task.request.meals):
            return ()
        is_afresh = was.date in self.task.dates and not was.visits
        return () if is_afresh else tuple(kind for kind in was.skipped_meals if kind not in was.meals)

    def link(self, end: TripEnd) -> Stop | None:
        """The way from the request's arrival or to its departure, if this day has it."""
        return next((journey.stop for journey in self.journeys if meets(journey.stop) is end), None)

    def holds_the_night(self, stop: Stop) -> bool:
        """This day's, unlike a journey that left before the trip began."""
        return is_night_away(stop) and stop.ends_at.date() > self.route.date

    def empty_day(self, stops: Sequence[Stop]) -> Day:
        """The date, the ends, the clock and the night of a day that will hold these timed stops."""
        route, task, was = self.route, self.task, self.was
        landed = [stop for stop in task.fixed if is_journey(stop) and stop.ends_at.date() <= route.date]
        base = route.via if not task.context.is_by_hand else None
        zones = (
            base and (route.start.base or route.end.base or route.end.place) and base.town.time_zone,
            *(night.place and night.place.time_zone for night in (route.end, route.start)),
            landed and str(landed[-1].ends_at.tzinfo),
            was and was.time_zone,
            base and base.town.time_zone,
        )
        zone, night = next((zone for zone in zones if isinstance(zone, str)), "UTC"), route.end.place
        if stops and is_sleeper(last := stops[-1]):
            wording = "on_the_bus" if last.mode is LegMode.BUS else "on_the_train"
            night = Place(say(wording, task.request.language), None, zone)
        delay = task.resume_on(route.date) if task.is_late else None
        is_in_the_same_place = task.keeps_route and (route.is_as_planned or not route.end.base)
        # New dates may have left either in the middle of the trip, where a day must meet its neighbours.
        arrival = self.link(TripEnd.ARRIVAL) if route.date == task.request.start_date else None
        departure = self.link(TripEnd.DEPARTURE) if route.date == task.last_date else None
        return Day(
            date=route.date,
            time_zone=zone,
            start=arrival.entrance if arrival else route.start.location,
            end=departure.location if departure else route.end.location,
            overnight=None if route.date == task.last_date and route.end.base and not route.end.stay else night,
            forecast=was.forecast if was and is_in_the_same_place else DayForecast(route.date, WeatherSource.UNKNOWN),
            assumed_wet=bool(was and was.assumed_wet),
            skipped_meals=self.skipped_meals,
            delayed_until=local(delay.at, zone) if delay else was.delayed_until if was else None,
            is_tailored=task.is_tailored(route.date),
            is_free=route.is_free,
        )

    def at_the_new_doors(self, stop: Stop) -> Stop:
        """A transfer from or to a lodging that has moved a few streets."""
        if not (isinstance(stop, Transfer) and stop.path and (was := self.was)) or stop.locked:
            return stop

        pairs = ((was.start, self.route.start.location), (was.end, self.route.end.location))
        moved = {old: new for old, new in reversed(pairs) if old and new and old.km_to(new) <= NEXT_DOOR_KM}
        if stop.entrance and (start := moved.get(stop.entrance)):
            stop = replace(stop, path=((start.lng, start.lat), *stop.path[1:]))
        if stop.location and (end := moved.get(stop.location)):
            path = (*stop.path[:-1], (end.lng, end.lat))
            stop = replace(stop, location=end, to=replace(stop.to, location=end), path=path)
        return stop
