"""Why each visit is in a plan: what the place is, and then what is true of this visit to it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from domain.catalog.festivals import festival_on
from domain.catalog.hours import daylight, published_windows
from domain.catalog.site import BestTime, Site
from domain.clock import minute_of
from domain.i18n import Language, weekday_name
from domain.itinerary import scoring
from domain.itinerary.claims import is_chiefly_for
from domain.itinerary.context import PlanContext
from domain.itinerary.plan import Day
from domain.itinerary.stops import Transfer, Visit
from domain.itinerary.themes import FOR_THE_NIGHT, is_hard_going, tags_in
from domain.itinerary.times import TIMETABLED, is_journey, is_night_away
from domain.itinerary.town_names import town_name
from domain.itinerary.wording import say
from domain.requests.model import Interest
from domain.weather.forecast import HourForecast

PARTICULARS = 2
MAIN_TAGS = 3
EVENING = 17
BEFORE_SUNSET, AFTER_SUNRISE = 15, 30  # minutes in which the light is already, or still, that of the hour
NEXT_DOOR_METERS = 600
OUT_OF_TOWN_KM, DETOUR = 10, 1.1
ITS_OWN_KM = 15  # a farther sight is only filed under a town
MOST_MARKET_DAYS = 3  # in a week
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bSt\.)(?<!\bMt\.)(?<!\bT[Pp]\.)\s+")
LONGEST_TIP = 140  # characters
# The plan has settled the hour, the date and the price, and a tip must not gainsay it.
_OF_A_TIME_OR_A_PRICE = re.compile(
    r"\d|\b(?:opening|early|late|dawn|dusk|dark|sunrise|sunset|morning|noon|midday|afternoon|evening|night|overnight|"
    r"tide|before|after|week\w*|\w*day|month|season|spring|summer|autumn|winter|Tết|price|January|February|March|April|"
    r"(?-i:May)|June|July|August|September|October|November|December)s?\b",
    re.IGNORECASE,
)


def with_reasons(day: Day, context: PlanContext) -> Day:
    """A reason may speak of the stop before and of the day's road, so a whole day's are written together."""
    stops = (replace(s, reason=_reason(s, day, context)) if isinstance(s, Visit) else s for s in day.stops)
    return replace(day, stops=tuple(stops))


def shelter_from(hour: HourForecast) -> str | None:
    if (hour.us_aqi or 0) >= scoring.UNHEALTHY_AQI:
        return "air"
    return "rain" if (hour.rain_probability or 0) >= 50 else "heat" if (hour.temperature_c or 0) >= 32 else None


def _reason(visit: Visit, day: Day, context: PlanContext) -> str:
    site = context.sites[visit.site_id]
    return " ".join([_what_it_is(site, context), *islice(_particulars(visit, site, day, context), PARTICULARS)])


def _what_it_is(site: Site, context: PlanContext) -> str:
    """An imported site may have no description, and then we know only where it is."""
    language = context.request.language
    if not (described := site.description.of(language).strip() if site.description else ""):
        return say("why_undescribed", language, town=town_name(context.town_of(site), context))
    return _first_sentence(described)


def _first_sentence(text: str) -> str:
    first = _SENTENCE_END.split(text.strip(), maxsplit=1)[0]
    return first if first.endswith((".", "!", "?", "…")) else f"{first}."


def _particulars(visit: Visit, site: Site, day: Day, context: PlanContext) -> Iterator[str]:
    """The more telling first."""
    request, language, town = context.request, context.request.language, context.town_of(site)
    seen = (context.sites[id] for id in (site.id, *visit.part_ids) if id in context.sites)
    tags = {tag for each in seen for tag in tags_in(each, day.date.month)[:MAIN_TAGS]}
    tags -= {"beach"} - set(site.tags[:2])  # a cruise that stops at one is no beach
    if kinds := [say(f"tag_{tag}", language) for tag in request.tags if tag in tags and tag != FOR_THE_NIGHT]:
        yield say("why_kind", language, kinds=kinds)
    elif visit.asked_for or site.id in context.sights.must:
        yield say("why_must", language)
    if is_hard_going(site, request):
        yield say("why_steps", language)
    if site.main_tag == "tailor":
        yield say("why_fittings", language)
    if timing := _timing(visit, site, context):
        yield say(f"why_{timing}", language, time=visit.starts_at)
    if festival := festival_on(site, day.date):
        yield say("why_festival", language, festival=festival.name.of(language))
    if _is_market_day(site, day.date, town.country):
        yield say("why_market_day", language, weekday=weekday_name(day.date.weekday(), language))
    if site.essential_rank == 1 and site.location.km_to(town.location) <= ITS_OWN_KM:
        yield say("why_headline", language, town=town_name(town, context))
    hour = day.forecast.nearest(visit.starts_at)
    if hour and site.indoor_score >= 0.6 and (shelter := shelter_from(hour)) and visit.starts_at.hour < EVENING:
        yield say(f"why_shelter_{shelter}", language)
    wishes = (wish for wish in request.stated_interests if wish is not Interest.BEACH or "beach" in site.tags[:2])
    liked = [say(f"interest_{wish}", language) for wish in wishes if is_chiefly_for(site, wish)]
    if liked and not kinds:
        yield say("why_interest", language, interests=liked)
    if parts := [context.sites[id].name.of(language) for id in visit.part_ids if id in context.sites]:
        yield say("why_parts", language, parts=parts)
    if place := _place_in_the_day(visit, site, day, context, language):
        yield place
    if site.pier:
        yield say("why_pier", language, pier=site.pier.name)
    if site.tips and _fits_any_visit(_first_sentence(site.tips.en)):
        yield _first_sentence(site.tips.of(language))


def _fits_any_visit(tip: str) -> bool:
    return len(tip) <= LONGEST_TIP and not _OF_A_TIME_OR_A_PRICE.search(tip)


def _timing(visit: Visit, site: Site, context: PlanContext) -> str | None:
    """By the sun of that date, and not by the hour that the place would like."""
    if is_night_away(visit):
        return "overnight"
    if visit.starts_at.time() in site.showtimes:
        return "showtime"
    if site.best_time not in (BestTime.DAWN, BestTime.SUNSET):
        return None
    sunrise, sunset = daylight(context.town_of(site), visit.starts_at.date())
    starts = minute_of(visit.starts_at)
    if site.best_time is BestTime.DAWN:
        return "dawn" if starts <= sunrise + AFTER_SUNRISE else None
    return "sunset" if starts < sunset <= starts + visit.minutes + BEFORE_SUNSET else None


def _is_market_day(site: Site, day: date, country: str) -> bool:
    if not site.opening_hours or not any(tag.endswith("market") for tag in site.tags):
        return False
    week = [bool(published_windows(site.opening_hours, day + timedelta(days), country)) for days in range(7)]
    return week[0] and sum(week) <= MOST_MARKET_DAYS


def _place_in_the_day(visit: Visit, site: Site, day: Day, context: PlanContext, language: Language) -> str | None:
    earlier = day.stops[: day.stops.index(visit)]
    if last := next((stop for stop in reversed(earlier) if isinstance(stop, Visit)), None):
        other = context.sites[last.site_id]
        if other.id in site.goes_with or site.id in other.goes_with:
            return say("why_goes_with", language, name=last.name)
        is_near = visit.leg and visit.leg.meters <= NEXT_DOOR_METERS and not (site.pier or other.pier)
        if last is earlier[-1] and is_near:
            return say("why_next_door", language, name=last.name)
    return say("why_on_the_road", language) if _is_on_the_road(site, day) else None


def _is_on_the_road(site: Site, day: Day) -> bool:
    """Between two towns, on a day when the traveller is free to stop on the way."""
    rides = [stop for stop in day.stops if is_journey(stop)]
    by_road = all(isinstance(ride, Transfer) and ride.mode not in TIMETABLED for ride in rides)
    if not (day.start and day.end and by_road) or site.pier:
        return False
    there, onward = day.start.km_to(site.location), site.location.km_to(day.end)
    direct = day.start.km_to(day.end)
    return min(there, onward) > OUT_OF_TOWN_KM and max(there, onward) < direct and there + onward <= DETOUR * direct
