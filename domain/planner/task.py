"""What one call of the planner is to do: a first plan, or a change to an earlier one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta
from functools import cached_property

from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext, request_of
from domain.itinerary.order import StartPoint
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import BookedStop, Reservation, Stop
from domain.itinerary.times import is_night_away, is_own, overlaps, span
from domain.planner.booked_stops import Appointment, stops_for
from domain.requests.model import TripRequest

_NO_TASTES = {"start_date", "days", "arrival_time", "departure_time", "day_start", "day_end", "people", "language"}
_NO_TASTES |= {"meals", "vegetarian", "diet", "dishes", "avoid_dishes"}


@dataclass(frozen=True, slots=True)
class Resume:
    """A trip under way goes on from here. Earlier days, and this day's past, stay as they were."""

    date: date
    start: StartPoint
    is_late: bool = False  # then visits may be cut short, and meals may be late


@dataclass(frozen=True, kw_only=True)
class Task:
    """The kinds of call, by their flags:

    Call                      keeps_route  is_same_request  has_same_bookings  dates
    A first plan              no           no               if it has none     all
    OPTIMIZE                  yes          yes              yes                all but tailored days, or one
    OPTIMIZE with a request   if one date  no               yes                all, or one
    A booking                 yes          yes              no                 none
    RAINY_DAY                 yes          yes              yes                the wet ones
    RUNNING_LATE              yes          yes              yes                none
    """

    context: PlanContext
    fixed: Sequence[Stop] = ()  # in order. They keep their times
    appointments: Sequence[Appointment] = ()  # bookings whose time is ours to choose
    previous: Plan | None = None
    resume: Resume | None = None
    dates: Collection[date] = ()  # are solved anew. Any other is solved only if it no longer works
    avoids_rain: bool = False
    keeps_route: bool = False  # the earlier plan's nights are the ones to start from
    is_same_request: bool = False
    has_new_tastes: bool = False  # the request changes more than its dates, hours, meals, head count and language

    @property
    def request(self) -> TripRequest:
        return self.context.request

    @property
    def is_late(self) -> bool:
        return self.resume is not None and self.resume.is_late

    @property
    def has_same_bookings(self) -> bool:
        return self.context.reservations == (self.previous.reservations if self.previous else ())

    @cached_property
    def earlier_days(self) -> dict[date, Day]:
        return {day.date: day for day in self.previous.days} if self.previous else {}

    @cached_property
    def removed(self) -> set[str]:
        """The sites that the traveller took out."""
        left_out = self.previous.left_out if self.previous else ()
        return {out.site_id for out in left_out if out.reason.code == "REMOVED"}

    @cached_property
    def ticketed(self) -> set[str]:
        return {booked.site_id for booked in self.context.reservations if booked.site_id}

    def is_replaced(self, stop: Stop) -> bool:
        return stop.key in self._replaced

    @cached_property
    def _replaced(self) -> set[str]:
        """A new ticket takes the place of one visit to its site, but of a locked one only on the ticket's own date."""
        earlier, keys = self.previous.reservations if self.previous else (), set()
        for ticket in (each for each in self.context.reservations if each not in earlier):
            visits = [v for day in self.earlier_days.values() for v in day.visits if v.site_id == ticket.site_id]
            that_day = [visit for visit in visits if visit.starts_at.date() == ticket.start_date]
            keys |= {visit.key for visit in (that_day or [visit for visit in visits if not visit.locked])[:1]}
            keys |= {visit.key for visit in visits if not (visit.chosen or visit.locked)}
        return keys

    def day_holding(self, stop: Stop) -> date:
        """A flight just outside the trip belongs to its nearest day; one over the date line, to the earlier date."""
        day = self._earlier_dates.get((stop.key, span(stop))) or min(stop.starts_at.date(), stop.ends_at.date())
        return min(max(day, self.request.start_date), self.last_date)

    @cached_property
    def _earlier_dates(self) -> dict[tuple[str, tuple[int, int]], date]:
        is_redated = list(self.earlier_days) != self.request.dates
        return {} if is_redated else {(s.key, span(s)): on for on, day in self.earlier_days.items() for s in day.stops}

    @cached_property
    def last_date(self) -> date:
        return self.request.dates[-1]

    def fixed_on(self, day: date) -> list[Stop]:
        return [stop for stop in self.fixed if self.day_holding(stop) == day]

    def is_new_must(self, position: int) -> bool:
        earlier = self.previous.request.must_visit_site_ids if self.previous and self.previous.request else ()
        return self.request.must_visit_site_ids[position] not in earlier

    @cached_property
    def past(self) -> list[Stop]:
        days = self.earlier_days.values()
        return [stop for day in days for stop in (day.stops if self.is_past(day.date) else self.past_of(day.date))]

    def is_tailored(self, day: date) -> bool:
        """A delay makes it so too. That ends when the day, or the whole trip, is asked for anew."""
        if self.is_late and self.resume_on(day):
            return True
        was = self.earlier_days.get(day)
        return bool(was and was.is_tailored and self.keeps_route and (day not in self.dates or self.avoids_rain))

    def is_mended_for_rain(self, day: date) -> bool:
        return self.avoids_rain and day in self.dates

    def is_incidental(self, day: date) -> bool:
        """The day is solved only because a booking bears on it, and nothing has left it."""
        was = self.earlier_days.get(day)
        return bool(
            was and not self.has_same_bookings and day not in self.dates and not any(map(self.is_replaced, was.stops))
        )

    def may_pass_the_pace(self, day: date) -> bool:
        """To keep what it had: the traveller's choices, or its stops around a new booking."""
        was = self.earlier_days.get(day)
        return self.is_incidental(day) or bool(was and any(stop.chosen for stop in was.stops))

    def is_past(self, day: date) -> bool:
        return self.resume is not None and day < self.resume.date

    def past_of(self, day: date) -> tuple[Stop, ...]:
        return start.past if (start := self.resume_on(day)) else ()

    def resume_on(self, day: date) -> StartPoint | None:
        return self.resume.start if self.resume and self.resume.date == day else None


def fixed_in(plan: Plan) -> list[Stop | Reservation]:
    """What no replan of it may move."""
    return [*filter(is_own, plan.stops), *plan.reservations]


def define_task(
    context: PlanContext,
    stops: Sequence[Stop],
    previous: Plan | None,
    resume: Resume | None,
    dates: Collection[date] | None,
    *,
    avoids_rain: bool,
) -> Task:
    """Turns bookings into stops. Of the `stops` in a booking's way, a locked one refuses and any other is dropped."""
    request = context.request
    changes = _changes(previous, context) if previous else None
    is_same_request = changes == set()
    tailored = {day.date for day in previous.days if day.is_tailored} if previous and is_same_request else set()
    misses_a_place = previous and context.unseen_destinations(previous.stops)
    task = Task(
        context=context,
        previous=previous,
        resume=resume,
        dates=set(request.dates) - tailored if dates is None else set(dates),
        avoids_rain=avoids_rain,
        keeps_route=previous is not None and (dates is not None or (is_same_request and not misses_a_place)),
        is_same_request=is_same_request,
        has_new_tastes=bool(changes and changes - _NO_TASTES),
    )
    _check_dates(task, stops)
    held = [stop for stop in previous.stops if isinstance(stop, BookedStop)] if previous else []
    if task.keeps_route and task.has_same_bookings:
        return _with_the_same_bookings(task, stops, held)
    return _with_new_bookings(task, stops, held)


def _with_the_same_bookings(task: Task, stops: Sequence[Stop], held: Sequence[BookedStop]) -> Task:
    """Their stops stay as they are, except that a hotel waits for those who are late."""
    late_on = task.resume.date if task.resume and task.is_late else None
    waiting = [s for s in held if s.reservation.nights and task.day_holding(s) == late_on and s not in task.past]
    fixed = sorted([*stops, *(stop for stop in held if stop not in waiting)], key=span)
    return replace(task, fixed=fixed, appointments=[Appointment(stop.reservation) for stop in waiting])


def _with_new_bookings(task: Task, stops: Sequence[Stop], held: Sequence[BookedStop]) -> Task:
    context = task.context
    booked, appointments = stops_for(context)
    done = {stop.key: stop for stop in held if stop in task.past}
    for each in appointments:  # a ticket for a planned cruise takes over its night
        was = task.earlier_days.get(each.day)
        times = each.earlier_times(was.stops if was else (), context)
        done |= {stop.key: stop for stop in times if is_night_away(stop) and stop.key not in done}
    booked = [*done.values(), *(stop for stop in booked if stop.key not in done)]
    appointments = [each for each in appointments if each.key not in done]
    stops = [stop for stop in stops if not task.is_replaced(stop)]
    in_the_way = [stop for stop in stops if any(overlaps(stop, other) for other in booked)]
    if lock := next((stop for stop in in_the_way if stop.locked), None):
        raise in_a_bookings_way(lock)
    own = (stop for stop in stops if stop not in in_the_way)
    return replace(task, fixed=sorted([*booked, *own], key=span), appointments=appointments)


def in_a_bookings_way(stop: Stop) -> Refusal:
    return Refusal(ErrorCode.LOCKED, "lock_blocks_booking", name=stop.name, at=stop.starts_at)


def _changes(previous: Plan, context: PlanContext) -> set[str]:
    """The fields of the request that differ from the earlier plan's. To ask for what that plan has is no change."""
    old, new, met = request_of(previous), context.request, set(context.musts_in(previous.stops))
    changes = {field.name for field in fields(new) if getattr(old, field.name) != getattr(new, field.name)}
    if set(old.must_visit_site_ids) <= set(new.must_visit_site_ids) <= met | set(old.must_visit_site_ids):
        changes.discard("must_visit_site_ids")
    return changes - {"text", "notices", "economies"}


def _check_dates(task: Task, stops: Sequence[Stop]) -> None:
    first, last = task.request.start_date, task.last_date
    if booked := next((each for each in task.context.reservations if not each.touches(first, last)), None):
        raise Refusal(ErrorCode.LOCKED, "booking_outside_dates", name=booked.title, date=booked.start_date)
    loses_its_past = first != next(iter(task.earlier_days), first) or (task.resume and task.resume.date > last)
    past = task.past if loses_its_past else ()

    def is_outside(stop: Stop) -> bool:
        leeway = timedelta(bool(stop.ticket))  # for a copied flight through the night before or after
        return not (isinstance(stop, BookedStop) or first - leeway <= stop.starts_at.date() <= last + leeway)

    if outside := next(filter(is_outside, (*stops, *past)), None):
        raise Refusal(ErrorCode.LOCKED, "stop_outside_dates", name=outside.name, date=outside.starts_at.date())
