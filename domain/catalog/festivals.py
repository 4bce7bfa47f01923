from datetime import date, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from domain.catalog.lunar_calendar import solar_date
from domain.catalog.site import Festival, Site
from domain.clock import VIETNAM_ZONE, check_year

YEARS = range(1970, 2100)  # in which the lunar calendar is reckoned as it is today, and our series hold


def next_start(festival: Festival, day: date | None = None) -> date:
    """The first day of the festival that is under way on a day, today by default, or else of the next one."""
    day = day or datetime.now(ZoneInfo(VIETNAM_ZONE)).date()
    check_year(day, YEARS, "onOrAfter")
    date_in = solar_date if festival.lunar else date
    starts = (date_in(year, festival.month, festival.day) for year in range(day.year - 1, day.year + 2))
    return next(start for start in starts if start + timedelta(festival.days) > day)


def festival_on(site: Site, day: date) -> Festival | None:
    return next((festival for festival in site.festivals if _is_under_way(festival, day)), None)


def is_a_fair(site: Site) -> bool:
    """It bears its festival's name, as a Tết flower market does, and is there only while that lasts."""
    return any(festival.name == site.name for festival in site.festivals)


@lru_cache(maxsize=20_000)
def _is_under_way(festival: Festival, day: date) -> bool:
    return day.year in YEARS and next_start(festival, day) <= day
