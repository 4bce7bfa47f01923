"""Reading a request as people type it, in Vietnamese or English, with no language model."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from domain.catalog.atlas import Atlas
from domain.requests.layers import over
from domain.requests.model import A_TOUR_DAYS, Constraint, RequestFields, Stay
from domain.requests.terminals import time_of
from domain.requests.text import calendar
from domain.requests.text.changes import read_change
from domain.requests.text.cues import cues_in
from domain.requests.text.dates import Dates, read_dates
from domain.requests.text.ends import is_a_stopover, mark_hubs, read_ends
from domain.requests.text.foods import read_diet, read_dishes, with_food_trip
from domain.requests.text.gazetteer import name_index_of
from domain.requests.text.hours import DAWN, read_hours, read_part_of_day
from domain.requests.text.length import (
    count_bare_weeks,
    count_numbered_days,
    days_of_rest,
    find_day_trips,
    read_free_days,
    read_length,
    read_long_stay,
)
from domain.requests.text.lodgings import read_hotels, read_max_hotels, read_quarters
from domain.requests.text.memories import mark_memories
from domain.requests.text.model import ParsedRequest
from domain.requests.text.modes import read_modes
from domain.requests.text.money import read_cost
from domain.requests.text.negation import is_negated
from domain.requests.text.party import read_party, take_months_of_life
from domain.requests.text.places import mark_implied_places, read_route, read_sites, settle_names
from domain.requests.text.route import outings_from_one_base, shape_route
from domain.requests.text.sentence import Sentence
from domain.requests.text.tagger import sentence_of
from domain.requests.text.tastes import read_hints, read_tastes
from domain.requests.text.unknown import read_unknown_places
from domain.requests.text.wishes import note_unmet_wishes, read_arrangements, read_kinds, take_drive_limit

_A_FEW = 3
_YEAR = re.compile(r"20\d\d|NEXT_YEAR")


def read_text(text: str, atlas: Atlas, today: date, planned: Collection[str] = ()) -> ParsedRequest:
    """Never refuses. `planned` holds the destinations of the trip that the text changes, if it changes one.

    The order matters: each reader takes its numbers out of the way of the next.
    """
    sentence = sentence_of(text, name_index_of(atlas))
    max_hotels = read_max_hotels(sentence)
    hotels = read_hotels(sentence, atlas)
    mark_memories(sentence, today)
    mark_hubs(sentence)
    settle_names(sentence, atlas, planned)
    mark_implied_places(sentence, atlas)
    quarters = read_quarters(sentence)
    has_baby = take_months_of_life(sentence)
    tires = take_drive_limit(sentence)
    is_idle = any(sentence.each("IDLE"))
    free_days = read_free_days(sentence)
    change = read_change(sentence, planned) if planned else None
    if not planned:
        count_numbered_days(sentence)
        count_bare_weeks(sentence)
    weekend_days = _weekend_days(sentence)
    ends = read_ends(sentence, atlas)
    route = read_route(sentence, atlas, ends.places)
    cost = read_cost(sentence)
    hours = read_hours(sentence)
    part_of_day, is_under_a_day = read_part_of_day(sentence, hours) or (None, False)
    dates = read_dates(sentence, today)
    day_trips = find_day_trips(sentence)
    dated_days = (dates.end - dates.start).days + 1 if dates.start and dates.end else 0
    days, stays, beach_days = read_length(sentence, route.stops, dated_days)
    party = read_party(sentence, is_change=bool(planned))
    wanted, avoided = read_sites(sentence)
    unknown_places = read_unknown_places(sentence, bool(route.destinations or wanted or ends.terminals))
    tastes, kinds = read_tastes(sentence), read_kinds(sentence)
    needs = [*party.needs, *(tastes.constraints or ()), *[Constraint.CHILD_FRIENDLY] * has_baby]
    needs += [Constraint.AVOID_LONG_WALKING] * ("hike" in kinds.refused or Constraint.STEP_FREE in needs)

    lands, leaves = time_of(hours.arrival), time_of(hours.departure)
    if days is None and is_a_stopover(sentence) and not dates.end:
        days = 2 if lands and leaves and leaves <= lands else 1
    if days is None and not planned and not dates.end:
        days, free_days = free_days, free_days if is_idle else None  # "I have 3 free days" is the trip itself
    if leaves and leaves < DAWN and not is_a_stopover(sentence):
        days = 2 if (days or 1) == 1 and not (planned or dates.end or weekend_days) else days
        if not dates.is_return_dated:
            sentence.guess("small_hours", "departure", time=f"{leaves:%H:%M}")
    if days is None and is_under_a_day and not weekend_days and not dates.end:
        days = 1
    told = replace(tastes, days=days, start_date=dates.start, must_visit_site_ids=wanted)
    shape = shape_route(sentence, route, ends, told, atlas, bool(planned))
    nights = {stay.destination: stay.nights or 0 for stay in stays}
    if days and nights.keys() == set(shape.destinations or ()) and sum(nights.values()) < days - 2:
        shape = replace(shape, destinations=(*dict.fromkeys(route.regions.values()), *nights) or None)  # for the rest
    journey = over(over(shape, hours), read_modes(sentence, shape, planned, atlas))
    wants_one_base = max_hotels == 1 or any(
        cue.kind == "ONE_BASE" and not is_negated(sentence, cue.start) for cue in cues_in(sentence, "routes")
    )
    if wants_one_base and not stays:
        day_trips = day_trips or outings_from_one_base(shape.destinations or (), atlas)
    if (days or 1) > 1 and set(shape.destinations or ()) - set(day_trips):
        stays = (*(stay for stay in stays if stay.destination not in day_trips), *(Stay(id, 0) for id in day_trips))
    fields = replace(
        over(over(journey, tastes), over(read_diet(sentence), read_dishes(sentence))),
        start_date=dates.start,
        end_date=None if dates.start and days else dates.end,
        days=weekend_days if days is None else days,
        stays=stays or read_long_stay(sentence, route.stops, days) or None,
        max_hotels=max_hotels,
        people=party.people,
        max_cost=cost.money if cost else None,
        total_budget=cost.money if cost and cost.is_whole(is_from_home=bool(shape.origin)) else None,
        constraints=tuple(dict.fromkeys(needs)) or None,
        free_days=free_days or beach_days or (None if planned else days_of_rest(sentence, days, shape, atlas)),
        tags=kinds.asked or None,
        arrangements=read_arrangements(sentence, has_baby or party.has_toddler) or None,
        must_visit_site_ids=wanted or None,
        avoid_site_ids=avoided or None,
        language=sentence.language,
    )
    fields = with_food_trip(sentence, fields, kinds.unwanted)
    likely = _likely(sentence, fields, dates, party.likely, today)
    likely = over(likely, read_hints(sentence, fields, tires or has_baby or bool(party.has_toddler)))
    note_unmet_wishes(sentence, is_dated=bool(fields.start_date))
    is_from_a_gateway = set(route.destinations) <= set(ends.places) and not (
        route.regions or cues_in(sentence, "routes")
    )
    is_from_a_gateway &= bool(ends.terminals) and (days or 0) >= A_TOUR_DAYS
    return ParsedRequest(
        fields=fields,
        likely=likely,
        part_of_day=part_of_day,
        is_anywhere=not planned and (is_from_a_gateway or bool(cues_in(sentence, "anywhere"))),
        wants_one_base=wants_one_base,
        seeks_ripe_rice="terraces" in kinds.asked and bool(cues_in(sentence, "rice")),
        change=change,
        refused_tags=tuple(tag for tag in kinds.refused if tag != "hike"),
        unwanted_tags=kinds.unwanted,
        fewer=kinds.fewer,
        hotels=hotels,
        quarters=quarters,
        cost_per_person=bool(cost and cost.per_person),
        cost_per_day=bool(cost and cost.per_day),
        unknown_places=unknown_places,
        impossible_date=dates.impossible,
        guesses=tuple(sentence.guesses),
    )


def _weekend_days(sentence: Sentence) -> int | None:
    if any(sentence.each("LONG_WEEKEND")):
        return 3
    return 2 if any(sentence.each("WEEKEND")) else None


def _likely_start(sentence: Sentence, today: date) -> date | None:
    """That of a season, of a weekend, or of the season's first weekend."""
    weekends = [term.typed for _, term in sentence.each("WEEKEND", "LONG_WEEKEND")]
    if seasons := cues_in(sentence, "seasons"):
        season, clause = seasons[0], sentence.clause(seasons[0].start)
        is_next = "NEXT" in (sentence.kind(season.start - 1), sentence.kind(season.start))
        years = [term.symbol for term in sentence.terms[season.end : clause.stop][:2] if _YEAR.fullmatch(term.symbol)]
        start, typed = calendar.season(today, season.value, *years[:1], is_next=is_next), season.typed
        start = calendar.saturday(start) if weekends else start
    elif weekends:
        start, typed = calendar.weekend(today), weekends[0]
    else:
        return None
    sentence.guess("date", "start_date", typed=typed, date=f"{start:%d/%m/%Y}")
    return start


def _likely(sentence: Sentence, fields: RequestFields, dates: Dates, people: int | None, today: date) -> RequestFields:
    likely = RequestFields(people=people)
    if people:
        sentence.guess("party", "people", people=str(people))
    if dates == Dates():
        likely = replace(likely, start_date=_likely_start(sentence, today))
    for _, term in sentence.each("FEW_DAYS"):
        if fields.days is None and likely.days is None:
            likely = replace(likely, days=_A_FEW)
            sentence.guess("length", "days", typed=term.typed, days=str(_A_FEW))
    return likely
