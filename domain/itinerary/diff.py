"""What differs between two plans, stop by stop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import StrEnum

from domain.itinerary.plan import Day
from domain.itinerary.stops import Stop, Visit


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    RETIMED = "retimed"
    UPDATED = "updated"


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    before: Stop | None
    after: Stop | None


def diff(before: Sequence[Day], after: Sequence[Day]) -> list[Change]:
    """At most one change for each stop key, in the order of the trip's time."""
    old = {stop.key: stop for day in before for stop in day.stops}
    new = {stop.key: stop for day in after for stop in day.stops}
    in_place = set(_keys_in_place(before, after))
    changes = [(stop, Change(ChangeKind.REMOVED, stop, None)) for key, stop in old.items() if key not in new]
    for key, stop in new.items():
        if kind := _kind(old.get(key), stop, key in in_place):
            changes.append((stop, Change(kind, old.get(key), stop)))
    return [change for _, change in sorted(changes, key=lambda pair: pair[0].starts_at.timestamp())]


def is_unchanged(before: Sequence[Day], after: Sequence[Day]) -> bool:
    return [day.date for day in before] == [day.date for day in after] and not diff(before, after)


def _kind(old: Stop | None, new: Stop, in_place: bool) -> ChangeKind | None:
    if not old:
        return ChangeKind.ADDED
    if not in_place:
        return ChangeKind.MOVED
    if (old.starts_at.timestamp(), old.minutes) != (new.starts_at.timestamp(), new.minutes):
        return ChangeKind.RETIMED
    # The way to a stop, its score and its reason follow from its neighbours, and are no change to the stop.
    old = replace(old, leg=new.leg, chosen=new.chosen, starts_at=new.starts_at, ends_at=new.ends_at)
    if isinstance(old, Visit) and isinstance(new, Visit):
        old = replace(old, score=new.score, reason=new.reason, asked_for=new.asked_for)
    return ChangeKind.UPDATED if old != new else None


def _keys_in_place(before: Sequence[Day], after: Sequence[Day]) -> Iterator[str]:
    """Stops that kept their date and their order, so that moving one does not count as moving those it passed."""
    old_keys = {day.date: [stop.key for stop in day.stops] for day in before}
    for day in after:
        old = old_keys.get(day.date, [])
        new = [stop.key for stop in day.stops if stop.key in old]
        matcher = SequenceMatcher(a=[key for key in old if key in new], b=new, autojunk=False)
        for _, start, size in matcher.get_matching_blocks():
            yield from new[start : start + size]
