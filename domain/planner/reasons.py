"""Why each visit is in a plan, and why each landmark that is missing is not."""

from collections.abc import Sequence
from datetime import datetime

from domain.catalog.site import BestTime, Category, Site
from domain.itinerary import scoring
from domain.itinerary.costs import ticket_cost, total_cost
from domain.itinerary.plan import LeftOut
from domain.itinerary.sights import is_visitable
from domain.itinerary.wording import listed, notice, say
from domain.planner import prizes
from domain.planner.draft import Draft
from domain.requests.model import TripRequest
from domain.weather.forecast import HourForecast

MOST_LEFT_OUT = 12  # besides the landmarks
_BEST_HOURS = {BestTime.DAWN: (0, 9), BestTime.MORNING: (0, 11), BestTime.AFTERNOON: (13, 18)}
_BEST_HOURS |= {BestTime.SUNSET: (16, 20), BestTime.EVENING: (17, 24)}


def reason_for(
    site: Site,
    parts: Sequence[Site],
    request: TripRequest,
    starts_at: datetime,
    ends_at: datetime,
    hour: HourForecast | None,
    *,
    is_must: bool,
) -> str:
    language = request.language
    said = [say("why_must" if is_must else f"why_prominence_{site.prominence}", language)]
    if Category.UNESCO in site.categories:
        said.append(say("why_unesco", language))
    if liked := [
        say(f"interest_{wish}", language) for wish in request.interests if scoring.affinity(site, wish) >= 0.7
    ]:
        said.append(say("why_interest", language, interests=listed(liked, language)))
    if parts:
        said.append(say("why_parts", language, parts=listed([part.name.of(language) for part in parts], language)))
    if site.pier:
        said.append(say("why_pier", language, pier=site.pier.name))
    if ends_at.date() > starts_at.date():
        said.append(say("why_overnight", language))
    elif (
        site.best_time
        and _BEST_HOURS[site.best_time][0] <= ends_at.hour
        and starts_at.hour < _BEST_HOURS[site.best_time][1]
    ):
        said.append(say(f"why_{site.best_time}", language))
    if festival := prizes.festival_on(site, starts_at.date()):
        said.append(say("why_festival", language, festival=festival.name.of(language)))
    elif starts_at.month in site.best_months:
        said.append(say("why_season", language))
    if hour and site.indoor_score >= 0.6 and (shelter := _shelter_from(hour)):
        said.append(say(f"why_shelter_{shelter}", language))
    return " ".join(said)


def _shelter_from(hour: HourForecast) -> str | None:
    if (hour.us_aqi or 0) >= prizes.UNHEALTHY_AQI:
        return "air"
    return "rain" if (hour.rain_probability or 0) >= 50 else "heat" if (hour.temperature_c or 0) >= 32 else None


def left_out_of(draft: Draft) -> list[LeftOut]:
    visited = {visit.site_id for day in draft.days for visit in day.visits}
    sights, request = draft.sights, draft.request
    sites = (*sights.allowed.values(), *(site for site, _ in sights.barred.values()))
    missing = [site for site in sites if site.prominence >= 4 and site.id not in visited]
    missing.sort(key=lambda site: (-site.prominence, -prizes.worth(site, request)))
    count = sum(site.prominence == 5 for site in missing) + MOST_LEFT_OUT
    return [LeftOut(site.id, notice(_cause(draft, site), request.language)) for site in missing[:count]]


def _cause(draft: Draft, site: Site) -> str:
    request, town = draft.request, draft.atlas.towns[site.town_id]
    if site.id in draft.sights.barred:
        return draft.sights.barred[site.id][1]
    blocks = [block for block, pool in draft.pools.items() if any(other.id == site.id for other in pool)]
    if not blocks:
        there = [block.date for block in draft.blocks if block.town == town]
        return "CLOSED" if there and not is_visitable(site, there, town) else "TOO_FAR"
    if request.max_cost and (ticket := ticket_cost(site, request.people, draft.currency)):
        spent = total_cost(draft.days, draft.currency).amount
        if spent + ticket.amount > request.max_cost.to(draft.currency).amount:
            return "OVER_BUDGET"
    waypoint, time = draft.waypoint_of(site), draft.roads.time
    if min(time(f.start, waypoint) + time(waypoint, f.end) - time(f.start, f.end) for f in blocks) > 120:
        return "NEEDS_A_DAY"
    daytime = [hour for block in blocks for hour in draft.forecasts[block.town.id, block.date].hours[8:17]]
    is_spoilt = daytime and all(scoring.weather(True, hour) <= 0.7 or _shelter_from(hour) == "air" for hour in daytime)
    return "BAD_WEATHER" if site.is_outdoor and is_spoilt else "NO_TIME"
