"""A plan, made to agree with a list of reservations: with a stop for each, and with none for any other."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.catalog.restaurant import MealKind
from domain.clock import instant_at
from domain.errors import ErrorCode, Refusal
from domain.i18n import Notice
from domain.itinerary import wording
from domain.itinerary.context import PlanContext, load_context
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.keys import own_stops, restore_keys
from domain.itinerary.limits import MEALTIMES
from domain.itinerary.notices import ABOUT_FREE_TIME, meals_in, seen_in
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import BookedStop, BookingKind, Reservation, Stop, Visit
from domain.itinerary.times import span
from domain.itinerary.totals import assemble
from domain.planner.advice import dates_in_words
from domain.planner.fitting.by_hand import fitted_by_hand
from domain.planner.fitting.fit import Fit
from domain.planner.fitting.planned import LANDMARK, fitted
from domain.planner.fitting.stops import overlaps, sorted_out
from domain.planner.fitting.wording import PREFIX, about, say
from domain.planner.planner import Planner


async def around(planner: Planner, plan: Plan, reservations: Sequence[Reservation], was: Sequence[Day] = ()) -> Plan:
    """If the plan is a fresh one that takes the place of the days `was`, their own stops are fitted in too.

    Raises LOCKED if a locked stop is in a booking's way, and INFEASIBLE if a day cannot join its two nights.
    """
    was = was or plan.days
    own = [stop for stop in own_stops(was) if not _is_replaced(stop, reservations)]
    context = await _world_for(planner, plan, reservations, was)
    booked = sorted_out(reservations, context)
    in_the_way = [stop for stop in own if any(overlaps(stop, other) for other in booked.timed)]
    own = [stop for stop in own if stop not in in_the_way]
    _refuse_locked(in_the_way)
    if plan.request:
        fit = await fitted(plan, context, booked, own, was)
    else:
        fit = await asyncio.to_thread(fitted_by_hand, plan, context, booked)
    _refuse_locked(fit.out_of_reach)
    days = restore_keys(fit.days, was)
    kept = (notice for notice in plan.notices if not notice.code.startswith(PREFIX))
    kept = (notice for notice in kept if notice.code not in ABOUT_FREE_TIME or days == plan.days)
    notices = (*booked.notices, *_on_the_fit(fit, context), *kept)
    new = replace(plan, days=days, reservations=tuple(reservations), notices=notices)
    draft = WorkingCopy(
        await _world_for(planner, new, reservations, was), list(days), dropped=_lost(plan, was, days, context)
    )
    return await assemble(new, draft)


async def _world_for(
    planner: Planner, plan: Plan, reservations: Sequence[Reservation], was: Sequence[Day]
) -> PlanContext:
    tickets = (each.site_id for each in reservations if each.site_id)
    return await load_context(planner, replace(plan, reservations=tuple(reservations)), {*tickets, *seen_in(was)})


def _is_replaced(stop: Stop, reservations: Sequence[Reservation]) -> bool:
    return isinstance(stop, Visit) and any(each.site_id == stop.site_id for each in reservations)


def _refuse_locked(stops: Sequence[Stop]) -> None:
    if stop := next((stop for stop in stops if stop.locked and not isinstance(stop, BookedStop)), None):
        message = (
            f"'{stop.name}' is locked on {stop.starts_at:%Y-%m-%d at %H:%M}, where a booking leaves no time for it."
        )
        raise Refusal(ErrorCode.LOCKED, f"{message} Unlock or remove it.")


def _lost(plan: Plan, was: Sequence[Day], days: Sequence[Day], context: PlanContext) -> list[tuple[Stop, str]]:
    """What is worth a word: the landmarks and the traveller's own stops. The proposal's changes list the rest."""
    keys, seen = {stop.key for day in days for stop in day.stops}, seen_in(days)
    visits = (visit for day in plan.days for visit in day.visits if visit.site_id not in seen)
    missed = [visit for visit in visits if not plan.request or context.sites[visit.site_id].prominence >= LANDMARK]
    own = [stop for stop in own_stops(was) if stop.key not in keys and not isinstance(stop, Visit)]
    return [(stop, "NO_LONGER_FITS") for stop in (*missed, *own)]


def _on_the_fit(fit: Fit, context: PlanContext) -> Iterator[Notice]:
    language = context.request.language
    for stop in (stop for day in fit.days for stop in day.stops if isinstance(stop, BookedStop)):
        if any(other.key == stop.key for other in fit.out_of_reach):
            yield about(stop.reservation, "BOOKING_HARD_TO_REACH", language, stop.starts_at)
        if not stop.reservation.starts_at and stop.reservation.kind is not BookingKind.LODGING:
            yield about(stop.reservation, "BOOKING_TIME_CHOSEN", language, stop.starts_at)
    for day in fit.days:
        for kind in _meals_missed(day, context):
            meal, date = wording.say(kind, language), dates_in_words([day.date], language)
            yield Notice("BOOKING_EAT_ON_THE_WAY", say("BOOKING_EAT_ON_THE_WAY", language, meal=meal, date=date))
    if fit.away:
        yield Notice("BOOKING_AWAY", say("BOOKING_AWAY", language, dates=dates_in_words(fit.away, language)))


def _meals_missed(day: Day, context: PlanContext) -> Iterator[MealKind]:
    """Those whose hours pass while a day with a booking is under way."""
    if context.request.destination_ids and any(isinstance(stop, BookedStop) for stop in day.stops):
        for kind in (kind for kind in context.request.meals if kind not in meals_in(day)):
            latest = instant_at(day.date, MEALTIMES[kind].latest, day.time_zone)
            if span(day.stops[0])[0] <= latest <= span(day.stops[-1])[1]:
                yield kind
