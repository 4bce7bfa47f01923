"""Why each visit is in a plan."""

from collections.abc import Sequence
from datetime import datetime

from domain.catalog.site import Category, Site
from domain.i18n import format_list
from domain.itinerary import scoring
from domain.itinerary.wording import say
from domain.requests.model import TripRequest
from domain.weather.forecast import HourForecast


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
    liked = [say(f"interest_{wish}", language) for wish in request.interests if scoring.affinity(site, wish) >= 0.7]
    if liked:
        said.append(say("why_interest", language, interests=format_list(liked, language)))
    if parts:
        said.append(say("why_parts", language, parts=format_list([part.name.of(language) for part in parts], language)))
    if site.pier:
        said.append(say("why_pier", language, pier=site.pier.name))
    if ends_at.date() > starts_at.date():
        said.append(say("why_overnight", language))
    elif (
        site.best_time and (best := scoring.BEST_HOURS[site.best_time])[0] <= ends_at.hour and starts_at.hour < best[1]
    ):
        said.append(say(f"why_{site.best_time}", language))
    if festival := scoring.festival_on(site, starts_at.date()):
        said.append(say("why_festival", language, festival=festival.name.of(language)))
    elif starts_at.month in site.best_months:
        said.append(say("why_season", language))
    if hour and site.indoor_score >= 0.6 and (shelter := shelter_from(hour)):
        said.append(say(f"why_shelter_{shelter}", language))
    return " ".join(said)


def shelter_from(hour: HourForecast) -> str | None:
    if (hour.us_aqi or 0) >= scoring.UNHEALTHY_AQI:
        return "air"
    return "rain" if (hour.rain_probability or 0) >= 50 else "heat" if (hour.temperature_c or 0) >= 32 else None
