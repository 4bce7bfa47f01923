"""What a trip holds on a day, from its itinerary and its confirmed bookings. Nothing is retrieved."""

from collections.abc import Iterator
from datetime import date, datetime, time

from domain.assistant.context import TripContext, TurnContext
from domain.assistant.replies import Reply
from domain.assistant.state import Topic
from domain.assistant.unplanned import unplanned_sites
from domain.assistant.wording import Translator, bullet_list, capitalise, paragraphs
from domain.bookings.prices import prices_for
from domain.itinerary.budget import with_prices
from domain.itinerary.stops import BookedStop, BookingKind, Meal, Rest, Stop, Transfer, Visit

MOST_DAYS, MOST_SIGHTS = 14, 5
_TOPICS = ("schedule", "do", "see", "eat", "overview", "booking", "duration")
_UNDERSTOOD = (*(f"TOPIC:{topic}" for topic in _TOPICS), "PART", "MEAL", "TIME", "PLAN")


async def from_schedule(context: TurnContext) -> Reply | None:
    trip, said, say = context.trip, context.said, context.say
    if not trip:
        return None
    if Topic.PRICE in context.topics and not said.has("SITE") and not said.rest("TOPIC:price", "TOPIC:schedule"):
        return _cost(say, trip)
    is_asked = Topic.SCHEDULE in context.topics or context.day or (said.has("MEAL", "SITE") and not context.topics)
    if not is_asked or said.rest(*_UNDERSTOOD):
        return None
    if ids := set(said.values("SITE")):
        return _visits(context, trip, ids)
    if not context.day and ("next" in said.bare.split() or "tiep theo" in said.bare):
        stop = next((stop for stop in trip.plan.stops if stop.starts_at > context.now), None)
        return Reply(
            text=say("next", date=say.day(stop.starts_at.date()), stop=line_of(say, stop)) if stop else say("over")
        )
    if day := context.day or (_day_in_mind(context, trip) if said.has("PART", "MEAL") else None):
        return _day(context, trip, day)
    lines = (f"{say.day(day)}: {_in_brief(say, trip, day)}" for day in trip.dates[:MOST_DAYS])
    return Reply(text=bullet_list(say("whole_trip", title=trip.saved.title, **span_of(say, trip)), lines))


async def more_sights(context: TurnContext) -> Reply | None:
    """ "What else could we see?" """
    trip, said, say = context.trip, context.said, context.say
    is_asked = said.has("MORE") or (said.has("SUGGEST", "SOMEWHERE") and (said.has("WISH") or not context.day))
    if not trip or not is_asked or not context.place or context.topics - {Topic.SEE, Topic.DO, Topic.OVERVIEW}:
        return None
    if said.has("SITE") or said.rest("TOPIC", "WISH", "PART"):
        return None
    sites = (await unplanned_sites(context, trip, context.place))[:MOST_SIGHTS]
    lines = [f"{site.name.of(say.language)} ({say.minutes(site.visit_minutes)})" for site in sites]
    closing = say("add_one", name=sites[0].name.of(say.language)) if sites else None
    return Reply(text=paragraphs(bullet_list(say("unplanned"), lines), closing)) if sites else None


def span_of(say: Translator, trip: TripContext) -> dict[str, str]:
    return {"first": say.day(trip.dates[0]), "last": say.day(trip.dates[-1])}


def line_of(say: Translator, stop: Stop) -> str:
    name = stop.name
    if isinstance(stop, Meal) and stop.restaurant_id:
        name = say("meal_at", meal=say(stop.kind), name=name)
    elif isinstance(stop, Meal | Rest):
        name = say(stop.kind if isinstance(stop, Meal) else "rest")
    elif isinstance(stop, Transfer):
        name = f"{name} ({say(f'by_{stop.mode}')})"
    return f"{stop.starts_at:%H:%M}–{stop.ends_at:%H:%M} {name}"


def _day_in_mind(context: TurnContext, trip: TripContext) -> date:
    return next(day for day in (context.state.day, context.now.date(), trip.dates[0]) if day and trip.on(day))


def _day(context: TurnContext, trip: TripContext, day: date) -> Reply:
    say, planned, meals = context.say, trip.on(day), context.said.values("MEAL")
    stops = tuple(stop for stop in (planned.stops if planned else ()) if not isinstance(stop, BookedStop))
    if meals or Topic.EAT in context.topics:
        stops = tuple(stop for stop in stops if _feeds(stop, meals))
    entries = [(stop.starts_at.time(), stop.ends_at.time(), line_of(say, stop)) for stop in stops]
    if not meals and Topic.EAT not in context.topics:
        entries += [(at, at, line) for at, line in _booked(say, trip, day)]
    if parts := [tuple(map(int, part.split("-"))) for part in context.said.values("PART")]:
        entries = [each for each in entries if any(start <= each[0].hour < end for start, end in parts)]
    if entries:
        return Reply(text=bullet_list(f"{capitalise(say.day(day))}:", (line for *_, line in sorted(entries))))
    if planned:
        return Reply(text=say("nothing_then" if parts or meals else "nothing_that_day", date=say.day(day)))
    return Reply(text=say("outside_trip", date=say.day(day), **span_of(say, trip)))


def _feeds(stop: Stop, meals: list[str]) -> bool:
    served = {stop.kind} if isinstance(stop, Meal) else set(stop.included_meals)
    return bool(served.intersection(meals) if meals else served)


def _booked(say: Translator, trip: TripContext, day: date) -> Iterator[tuple[time, str]]:
    def entry(moment: datetime | None, words: str) -> tuple[time, str]:
        return (moment.time(), f"{moment:%H:%M} {capitalise(words)}") if moment else (time.max, words)

    for facts in (booking.facts for booking in trip.bookings):
        is_stay = facts.kind is BookingKind.LODGING
        if facts.start_date == day:
            yield entry(facts.starts_at, say("check_in_at" if is_stay else "booked", title=facts.title))
        elif facts.end_date == day:
            yield entry(facts.ends_at, say("check_out_of" if is_stay else "booking_ends", title=facts.title))
        elif is_stay and facts.start_date and facts.end_date and facts.start_date < day < facts.end_date:
            yield entry(None, say("night_at", title=facts.title))


def _in_brief(say: Translator, trip: TripContext, day: date) -> str:
    planned = trip.on(day)
    names = [stop.name for stop in (planned.stops if planned else ()) if stop.type not in ("meal", "rest", "booked")]
    names += [booking.facts.title for booking in trip.bookings if booking.facts.start_date == day]
    return ", ".join(dict.fromkeys(names)) or say("free_day")


def _visits(context: TurnContext, trip: TripContext, ids: set[str]) -> Reply:
    say, visits = context.say, (visit for day in trip.plan.days for visit in day.visits)
    found: list[Visit] = [visit for visit in visits if ids & {visit.site_id, *visit.part_ids}]
    lines = [f"{capitalise(say.day(visit.starts_at.date()))}, {line_of(say, visit)}." for visit in found]
    reasons = [out.reason.message for out in trip.plan.left_out if out.site_id in ids]
    return Reply(text="\n".join(lines) or " ".join((say("not_in_plan"), *reasons)))


def _cost(say: Translator, trip: TripContext) -> Reply | None:
    if not trip.is_insider:
        return Reply(text=say("not_for_viewer"), found=False)
    budget = with_prices(trip.plan, prices_for(trip.saved, trip.bookings)).budget
    lines = [say("whole_cost", cost=say.money(budget.total))] if budget and budget.total.amount else []
    lines += [say("plan_costs", cost=say.money(trip.plan.cost))] if trip.plan.cost else []
    lines += [f"{each.facts.title}: {say.money(each.facts.price)}" for each in trip.bookings if each.facts.price]
    return Reply(text=bullet_list(say("costs"), lines)) if lines else None
