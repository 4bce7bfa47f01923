"""Reads a wish for a change as edits to the itinerary."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from domain.assistant.context import TripContext, TurnContext
from domain.assistant.nlu.references import time_meant
from domain.assistant.unplanned import is_of_kind, unplanned_sites
from domain.catalog.hours import known_windows
from domain.catalog.site import Site
from domain.itinerary.edits.model import AddVisit, Edit, MoveStop, RemoveStop, SetRestaurant
from domain.itinerary.plan import Day
from domain.itinerary.stops import Meal, Stop, Visit
from domain.text.normalize import fold

MOST_TRIED = 4  # sites to add, or visits to drop
LIE_IN = timedelta(hours=1)

Options = list[list[Edit]]  # ways to grant the wish, the best first


class Unclear(Exception):
    def __init__(self, text: str, *, asks: bool = True) -> None:
        self.text, self.asks = text, asks


async def edits_meant(context: TurnContext, trip: TripContext) -> Options:
    said = context.said
    visits = [visit for day in trip.plan.days for visit in day.visits]
    named = said.values("SITE") or ([context.state.site] if context.state.site and said.has("THERE") else [])
    sites = await context.catalog.sites({*(visit.site_id for visit in visits), *named})
    verbs, day = said.values("CHANGE"), trip.on(context.day)
    if day and day.date < context.now.date() and not named:
        raise Unclear(context.say("time_is_over"))
    if "later" in verbs and not named:
        return _later(context, trip, sites)
    if not named and (towns := [id for id in context.named if id != context.trips_place()]):
        raise Unclear(context.say("other_destination", name=context.name(towns[0])), asks=False)
    if day and "remove" not in verbs and "lighten" not in verbs and named:
        _check_open(context, sites[named[-1]], day)
    if not named and not (said.has("WISH") and "remove" in verbs) and "lighten" in verbs:
        return _lighter(context, trip, [day] if day else trip.plan.days, sites)
    stops = _stops_meant(context, trip, named, sites)
    new = [id for id in named if not any(id in (visit.site_id, *visit.part_ids) for visit in visits)]
    number = trip.dates.index(day.date) + 1 if day else None

    if new and stops and ("replace" in verbs or {"add", "remove"} <= set(verbs)):
        stops = _not_over(context, stops)
        there = number or trip.dates.index(stops[0].starts_at.date()) + 1
        return _adding(context, trip, new, there, sites, stops)
    if "remove" in verbs or "lighten" in verbs:
        if new and not stops:
            raise Unclear(context.say("not_planned", name=sites[new[0]].name.of(context.state.language)), asks=False)
        return [_dropping(_not_over(context, _or_ask(context, stops)))]
    if new:
        return _adding(context, trip, new, number, sites)
    if "fill" in verbs or ("add" in verbs and not named):
        return await _fuller(context, trip, number)
    stop = _or_ask(context, stops)[0]
    if clock := time_meant(said):
        start = datetime.combine(context.day or stop.starts_at.date(), clock, stop.starts_at.tzinfo)
        move = MoveStop(stop.key, trip.dates.index(start.date()) + 1, starts_at=start)
        return [[move], [SetRestaurant(stop.key), move]] if isinstance(stop, Meal) else [[move]]
    if "replace" in verbs and len(stops) > 1:
        other = next((each for each in stops if isinstance(each, Visit) and each.site_id in named[-1:]), stops[-1])
        text = context.say("already_planned", name=other.name, date=context.say.day(other.starts_at.date()))
        raise Unclear(text, asks=False)
    if "replace" in verbs and not number:
        raise Unclear(context.say("replace_with", name=stop.name))
    if not day or not number or (day.date == stop.starts_at.date() and not said.has("PART")):
        is_there = "add" in verbs or day
        text = context.say("already_planned", name=stop.name, date=context.say.day(stop.starts_at.date()))
        raise Unclear(text if is_there else context.say("which_day"), asks=not is_there)
    others = [each for each in day.stops if each.key != stop.key]
    hour = next((int(part.split("-")[0]) for part in said.values("PART")), 0)
    first = sum(each.starts_at.hour < hour + bool(hour) for each in others)
    options: Options = [[MoveStop(stop.key, number, position)] for position in range(first, len(others) + 1)]
    spared = [] if hour else _spared([visit for visit in _least_first(context, trip, day, sites) if visit != stop])[1:]
    return [*options, *([*_dropping(gone), MoveStop(stop.key, number)] for gone in spared)]


def _check_open(context: TurnContext, site: Site, day: Day) -> None:
    if not known_windows(site, day.date, context.places.atlas.towns[site.town_id].country):
        name = site.name.of(context.state.language)
        raise Unclear(context.say("closed_that_day", name=name, date=context.say.day(day.date)))


def _adding(
    context: TurnContext,
    trip: TripContext,
    ids: Sequence[str],
    number: int | None,
    sites: Mapping[str, Site],
    instead_of: Sequence[Stop] = (),
) -> Options:
    """As the day stands, or else in place of one or two of its visits."""
    if not number and (ahead := _days_left(context, trip)):
        return [[AddVisit(id, each) for id in ids] for each in ahead]
    days = trip.plan.days[number - 1 : number] if number else ()
    loose = [visit for day in days for visit in _least_first(context, trip, day, sites) if visit not in instead_of]
    return [[*_dropping([*instead_of, *gone]), *(AddVisit(id, number) for id in ids)] for gone in _spared(loose)]


def _days_left(context: TurnContext, trip: TripContext) -> list[int]:
    """Of a trip that is under way, with today last. The editor has no clock, and might choose yesterday."""
    today = context.now.date()
    numbers = [number for number, day in enumerate(trip.dates, 1) if day >= today] if trip.on(today) else []
    return numbers[1:] + numbers[:1]


def _not_over(context: TurnContext, stops: list[Stop]) -> list[Stop]:
    if ahead := [stop for stop in stops if stop.ends_at > context.now]:
        return ahead
    name, start = stops[-1].name, stops[-1].starts_at
    text = context.say("stop_is_over", name=name, date=context.say.day(start.date()), time=start)
    raise Unclear(text, asks=False)


def _spared(loose: list[Visit]) -> list[list[Visit]]:
    """What a day could do without, the smallest loss first: nothing, one of its visits, or the least two."""
    return [[], *([visit] for visit in loose[:MOST_TRIED]), *([loose[:2]] if len(loose) > 1 else [])]


def _dropping(stops: Sequence[Stop]) -> list[Edit]:
    return [RemoveStop(stop.key) for stop in stops]


def _least_first(context: TurnContext, trip: TripContext, day: Day, sites: Mapping[str, Site]) -> list[Visit]:
    """The visits that could go."""
    musts = trip.plan.request.must_visit_site_ids if trip.plan.request else ()
    loose = [
        each for each in day.visits if not each.locked and each.site_id not in musts and each.starts_at > context.now
    ]
    return sorted(loose, key=lambda visit: (sites[visit.site_id].prominence, visit.score.total))


def _or_ask(context: TurnContext, stops: list[Stop]) -> list[Stop]:
    if not stops:
        raise Unclear(context.say("which_stop"))
    return stops


def _stops_meant(
    context: TurnContext, trip: TripContext, named: Sequence[str], sites: Mapping[str, Site]
) -> list[Stop]:
    """By name, or else by kind: "the museum", "dinner", "the last stop"."""
    said, every = context.said, trip.plan.stops
    spoken = f" {said.bare} "
    by_name: list[Stop] = [
        stop
        for stop in every
        if (isinstance(stop, Visit) and stop.site_id in named)
        or (stop.type in ("visit", "custom") and f" {fold(stop.name)} " in spoken)
    ]
    if by_name or named:
        return by_name
    is_from_day = context.day and ("move" not in said.values("CHANGE") or time_meant(said))
    pool = [stop for stop in every if not is_from_day or stop.starts_at.date() == context.day]
    visits = [stop for stop in pool if isinstance(stop, Visit)]
    if words := {word.bare for word in said.rest("CHANGE", "WISH", "MEAL", "PART", "TOPIC", "PLAN", "TIME")} - {
        "am",
        "pm",
        "h",
    }:
        found: list[Stop] = [stop for stop in visits if words <= set(fold(" ".join(sites[stop.site_id].names)).split())]
    elif said.has("MEAL"):
        found = [stop for stop in pool if isinstance(stop, Meal) and stop.kind in said.values("MEAL")]
    elif said.has("WISH"):
        found = [stop for stop in visits if is_of_kind(sites[stop.site_id], said.each("WISH"))]
    else:
        found = [visits[int(nth) - 1] for nth in said.values("NTH")[:1] if is_from_day and visits[int(nth) - 1 :]]
    found = [stop for stop in found if stop.ends_at > context.now] or found
    is_plural = said.has("ALL") or any(
        word.bare in ("all", "het", "cac") or word.bare.endswith(("ms", "as", "es", "ts")) for word in said.words
    )
    if len(found) > 1 and not is_plural:
        raise Unclear(context.say("which_of", names=", ".join(f"{s.name} ({s.starts_at:%d/%m})" for s in found[:6])))
    return found


def _lighter(context: TurnContext, trip: TripContext, days: Sequence[Day], sites: Mapping[str, Site]) -> Options:
    """Drops the least of each day's visits: two from a day of five or more, and never a day's only one."""
    edits: list[Edit] = []
    for day in days:
        loose = _least_first(context, trip, day, sites)
        spare = (len(day.visits) > (1 if len(days) == 1 else 2)) + (len(day.visits) > 4)
        edits += _dropping(loose[:spare])
    if not edits:
        raise Unclear(context.say("light_already"), asks=False)
    return [edits]


def _later(context: TurnContext, trip: TripContext, sites: Mapping[str, Site]) -> Options:
    """The day starts an hour later: as it stands, or else without one or two of its visits."""
    if not (day := trip.on(context.day)):
        raise Unclear(context.say("which_day"))
    if not day.stops:
        raise Unclear(context.say("nothing_that_day", date=context.say.day(day.date)), asks=False)
    number, start, options = trip.dates.index(day.date) + 1, day.stops[0].starts_at + LIE_IN, []
    if start < context.now:
        raise Unclear(context.say("time_is_over"))
    for gone in _spared(_least_first(context, trip, day, sites)):
        if first := next((stop for stop in day.stops if stop not in gone), None):
            options.append([*_dropping(gone), MoveStop(first.key, number, starts_at=start)])
    return options


async def _fuller(context: TurnContext, trip: TripContext, number: int | None) -> Options:
    if context.said.rest("CHANGE", "WISH", "PART", "TOPIC", "PLAN") or not context.place:
        raise Unclear(context.say("which_site"), asks=False)
    if not (sites := await unplanned_sites(context, trip, context.place)):
        raise Unclear(context.say("nothing_to_add"), asks=False)
    numbers: Sequence[int | None] = [number] if number else _days_left(context, trip)[:2]
    return [[AddVisit(site.id, each)] for site in sites[:MOST_TRIED] for each in numbers or [None]]
