"""The one clock. An instant is a count of minutes since 1970: the same in every zone, and steady when clocks change."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from domain.errors import ErrorCode, Refusal

TICK = 5  # stops start on round times
YEARS = range(1900, 3000)
VIETNAM_ZONE = "Asia/Ho_Chi_Minh"


def round_up(minutes: int) -> int:
    return -(-minutes // TICK) * TICK


def round_down(minutes: int) -> int:
    return minutes // TICK * TICK


def minute_of(moment: time | datetime) -> int:
    return moment.hour * 60 + moment.minute


def time_of(minute: int) -> time:
    """What the clock shows so many minutes after a midnight."""
    return time(minute // 60 % 24, minute % 60)


def moment_at(day: date, minute: int, time_zone: str) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(time_zone)) + timedelta(minutes=minute)


def instant(moment: datetime) -> int:
    return int(moment.timestamp() // 60)


@lru_cache(maxsize=50_000)
def instant_at(day: date, minute: int, zone: str) -> int:
    """When the local clock shows that many minutes after midnight."""
    return instant(moment_at(day, minute, zone))


def local(at: int, zone: str) -> datetime:
    return datetime.fromtimestamp(at * 60, ZoneInfo(zone))


def check_year(day: date, years: range, *field: str) -> None:
    if day.year not in years:
        raise Refusal(ErrorCode.INVALID, "year_out_of_range", *field, least=years[0], most=years[-1], year=day.year)


def as_typed(moment: datetime, zone: str, field: str) -> datetime:
    """A traveller's time, to the minute, in its place's zone. Without an offset, it is that place's own."""
    check_year(moment, YEARS, field)
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=ZoneInfo(zone))
        if moment.astimezone(UTC).astimezone(moment.tzinfo) != moment:
            raise Refusal(ErrorCode.INVALID, "skipped_time", field, at=moment, zone=zone)
    return local(instant(moment), zone)


def minute_in(day: date, at: int, zone: str) -> int:
    """The inverse of `instant_at`. It is negative before that day, and runs on after it."""
    moment = local(at, zone)
    return (moment.date() - day).days * 24 * 60 + minute_of(moment)
