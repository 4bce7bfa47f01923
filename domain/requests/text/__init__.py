"""Reading a request as people type it, in Vietnamese or English, with no language model."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from domain.catalog.atlas import Atlas
from domain.requests.layers import over
from domain.requests.model import Constraint, RequestFields
from domain.requests.text import calendar
from domain.requests.text.changes import read_change
from domain.requests.text.cues import cues_in
from domain.requests.text.dates import Dates, read_dates
from domain.requests.text.gazetteer import name_index_of
from domain.requests.text.hours import read_hours, read_part_of_day
from domain.requests.text.length import read_length
from domain.requests.text.model import ParsedRequest
from domain.requests.text.money import read_cost
from domain.requests.text.party import read_party
from domain.requests.text.places import read_route, read_sites, settle_names
from domain.requests.text.sentence import Sentence
from domain.requests.text.tagger import sentence_of
from domain.requests.text.tastes import read_tastes
from domain.requests.text.unknown import read_unknown_places
from domain.requests.text.wishes import note_unmet_wishes, read_refused_tags, read_vegetarian

_A_FEW = 3
_YEAR = re.compile(r"20\d\d|NEXT_YEAR")


def read_text(text: str, atlas: Atlas, today: date, planned: Collection[str] = ()) -> ParsedRequest:
    """Never refuses. `planned` holds the destinations of the trip that the text changes, if it changes one.

    The order matters: each reader takes its numbers out of the way of the next.
    """
    sentence = sentence_of(text, name_index_of(atlas))
    settle_names(sentence, atlas, planned)
    change = read_change(sentence, planned) if planned else None
    weekend_days = _weekend_days(sentence)
    route = read_route(sentence, atlas)
    cost = read_cost(sentence)
    hours = read_hours(sentence)
    part_of_day, is_under_a_day = read_part_of_day(sentence, hours) or (None, False)
    dates = read_dates(sentence, today)
    days, stays = read_length(sentence, route.destinations)
    party = read_party(sentence)
    wanted, avoided = read_sites(sentence)
    unknown_places = read_unknown_places(sentence, bool(route.destinations or wanted))
    tastes, refused = read_tastes(sentence), read_refused_tags(sentence)
    needs = [*party.needs, *(tastes.constraints or ()), *[Constraint.AVOID_LONG_WALKING] * ("hike" in refused)]

    if days is None and is_under_a_day and not weekend_days and not dates.end:
        days = 1
    if days is None and dates.start and dates.end and dates.start <= dates.end:
        days = (dates.end - dates.start).days + 1
    fields = replace(
        over(hours, tastes),
        destinations=tuple(dict.fromkeys(route.destinations.values())) or None,
        origin=route.origin,
        start_date=dates.start,
        end_date=None if dates.start and days else dates.end,
        days=weekend_days if days is None else days,
        stays=stays or None,
        people=party.people,
        max_cost=cost.money if cost else None,
        constraints=tuple(dict.fromkeys(needs)) or None,
        vegetarian=read_vegetarian(sentence),
        must_visit_site_ids=wanted or None,
        avoid_site_ids=avoided or None,
        language=sentence.language,
    )
    likely = _likely(sentence, fields, dates, party.likely, today)
    note_unmet_wishes(sentence, is_dated=bool(fields.start_date))
    return ParsedRequest(
        fields=fields,
        likely=likely,
        part_of_day=part_of_day,
        change=change,
        refused_tags=tuple(tag for tag in refused if tag != "hike"),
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
