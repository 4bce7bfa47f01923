"""Editing counts in minutes since 1970, which mean the same in every zone and run on when the clocks change."""

from dataclasses import replace
from datetime import date, datetime
from typing import TypeVar

from domain.clock import instant
from domain.itinerary.stops import BaseStop

AnyStop = TypeVar("AnyStop", bound=BaseStop)


def span(stop: BaseStop) -> tuple[int, int]:
    return instant(stop.starts_at), instant(stop.ends_at)


def starting(stop: AnyStop, at: int, minutes: int | None = None) -> AnyStop:
    """The stop at another time. Each end keeps its zone."""
    ends = at + (stop.minutes if minutes is None else minutes)
    return replace(
        stop,
        starts_at=datetime.fromtimestamp(at * 60, stop.starts_at.tzinfo),
        ends_at=datetime.fromtimestamp(ends * 60, stop.ends_at.tzinfo),
    )


def on_date(stop: AnyStop, day: date) -> AnyStop:
    """The stop on another date, at the same time by the local clock."""
    return starting(stop, instant(datetime.combine(day, stop.starts_at.timetz())))
