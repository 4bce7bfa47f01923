"""Journeys: times pair up as departure and arrival, and each pair takes the nearest flight or train number."""

from dataclasses import dataclass, replace
from itertools import groupby

from domain.bookings.extraction import notices
from domain.bookings.extraction.draft import BookingDraft, Point, Source, WrittenDate
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.text.clues import Clue, Clues, ServiceNumber
from domain.bookings.extraction.text.places import ends_of
from domain.bookings.extraction.text.when import WrittenTime
from domain.bookings.extraction.text.words import kind_of
from domain.geo import Place
from domain.itinerary.stops import BookingKind

REACH = 10  # lines, between the parts of one leg
_NOT_TRAVEL = ("aside", "issued", "check_in", "check_out", "drop_off")
_JOURNEYS = [kind for kind in BookingKind if kind.is_journey]

Day = Clue[WrittenDate]


@dataclass(slots=True)
class _Leg:
    service: Clue[ServiceNumber] | None = None
    leaves: Clue[WrittenTime] | None = None
    arrives: Clue[WrittenTime] | None = None

    @property
    def lines(self) -> list[int]:
        return sorted(clue.line for clue in (self.service, self.leaves, self.arrives) if clue)


def legs_in(clues: Clues, gazetteer: Gazetteer) -> list[tuple[int, BookingDraft]]:
    """Each with the line that it starts on."""
    timed = _timed(clues)
    legs = _with_services(timed, clues.services)
    unexplained = [line for leg in timed if leg not in legs or not (leg.arrives or leg.service) for line in leg.lines]
    usual_kind = kind_of(clues.text, _JOURNEYS)
    flies = kind_of(clues.text, [BookingKind.FLIGHT])
    dates = [day for day in clues.dates if day.topic not in _NOT_TRAVEL]
    dated_below = all(any(day.line in _just_below(leg) for day in dates) for leg in legs)
    drafts: list[tuple[int, BookingDraft]] = []
    floor = 0  # the lines above it belong to earlier legs
    for leg, following in zip(legs, [*legs[1:], None], strict=False):
        first, last = leg.lines[0], leg.lines[-1]
        ceiling = max(last + 1, following.lines[0]) if following else len(clues.lines)
        lines = range(min(first, max(floor, first - REACH)), min(ceiling, last + REACH))
        own_dates = [day for day in dates if min(floor, first) <= day.line < lines.stop]
        leaves_on, arrives_on = _days(leg, own_dates, dated_below)
        kind = leg.service.value.kind if leg.service else usual_kind
        if kind is None:
            continue
        time_lines = (leg.leaves.line if leg.leaves else None, leg.arrives.line if leg.arrives else None)
        origin, destination = ends_of(clues, range(first, last + 1), time_lines, kind, gazetteer)
        if not (origin and destination and origin.time_zone and destination.time_zone):
            origin, destination = ends_of(clues, lines, time_lines, kind, gazetteer)
        routed = origin and destination and origin != destination
        between_airports = origin and destination and origin.location and destination.location
        if not (leg.service or routed) or (kind is BookingKind.FLIGHT and not (flies or between_airports)):
            continue  # two letters and a number can be many things besides a flight
        start, end = _point(leaves_on, leg.leaves, origin), _point(arrives_on, leg.arrives, destination)
        used = [first, last, *(day.line for day in (leaves_on, arrives_on) if day and day.line in lines)]
        floor = max(used) + 1
        excerpt, page = clues.excerpt(min(used), max(used)), clues.lines[min(used)].page
        number = leg.service.value.number if leg.service else None
        draft = BookingDraft(
            kind=kind, source=Source.RULES, service=number, start=start, end=end, excerpt=excerpt, page=page
        )
        stray = any(first - REACH <= line <= last + REACH and not first <= line <= last for line in unexplained)
        unsure = stray and leg.leaves is not None and leg.leaves.topic != "start"
        drafts.append((first, replace(draft, notices=(notices.TIMES_UNSURE,) * unsure)))
    return drafts


def _timed(clues: Clues) -> list[_Leg]:
    times = [each for each in clues.times if each.topic not in _NOT_TRAVEL]
    if sum(not each.value.spoken for each in times) >= 2:
        times = [each for each in times if not each.value.spoken or each.topic in ("start", "end")]
    one_each = len(times) < 2 * len({service.value for service in clues.services})
    legs: list[_Leg] = []
    for clock in times:
        if legs and (leaves := legs[-1].leaves) and not legs[-1].arrives and clock.line - leaves.line <= REACH:
            parted = one_each and any(leaves.line < service.line <= clock.line for service in clues.services)
            if clock.topic == "end" or not (parted or (clock.topic == "start" and clock.line != leaves.line)):
                legs[-1].arrives = clock
                continue
        legs.append(_Leg(leaves=clock))
    return legs


def _with_services(legs: list[_Leg], services: list[Clue[ServiceNumber]]) -> list[_Leg]:
    def distance(leg: _Leg, service: Clue[ServiceNumber]) -> int:
        return max(leg.lines[0] - service.line, service.line - leg.lines[-1], 0)

    # A number that is repeated, as in a subject line and then in the body, is one mention until it has its leg.
    runs = [list(run) for _, run in groupby(services, key=lambda service: service.value)]
    if len(runs) == len(legs):
        pairs = [(leg, min(run, key=lambda s: distance(leg, s))) for leg, run in zip(legs, runs, strict=True)]
    if len(runs) != len(legs) or any(distance(*pair) > REACH for pair in pairs):
        pairs = [(leg, service) for leg in legs for service in services if distance(leg, service) <= REACH]
        pairs.sort(key=lambda pair: (pair[0].arrives is None, distance(*pair) + 2 * (pair[1].line > pair[0].lines[-1])))
    taken: set[Clue[ServiceNumber]] = set()
    for leg, service in pairs:
        if leg.service is None and service not in taken:
            leg.service = service
            taken.add(service)
    numbers = {service.value for service in taken}
    untimed = [_Leg(run[0]) for run in runs if run[0].value not in numbers and run[0].topic in ("flight", "train")]
    timed = [leg for leg in legs if leg.service or (leg.leaves and leg.arrives and leg.leaves.topic == "start")]
    return sorted([*(timed if services else legs), *untimed], key=lambda leg: leg.lines[0])


def _just_below(leg: _Leg) -> range:
    leaves = leg.leaves.line if leg.leaves else leg.lines[0]
    return range(leaves + 1, max(leg.arrives.line if leg.arrives else 0, leaves + 1) + 1)


def _days(leg: _Leg, dates: list[Day], dated_below: bool) -> tuple[Day | None, Day | None]:
    """A time's date is on its line, or labelled as its own, or else the nearest on the side that this layout uses."""
    leaves = leg.leaves.line if leg.leaves else leg.lines[0]
    arrives = leg.arrives.line if leg.arrives else None
    own = [day for day in dates if day.line == leaves] or [
        day for day in dates if day.topic == "start" and (day.line < leaves or dated_below or day == dates[0])
    ]
    above = [day for day in dates if day.line < leaves][-1:]
    below = [
        day for day in dates if day.line > leaves and (not above or (dated_below and day.line in _just_below(leg)))
    ][:1]
    start = min(own or [*above, *below], key=lambda day: abs(day.line - leaves), default=None)
    if start is None:
        return None, None
    later = dates[dates.index(start) + 1 :]
    ends = [day for day in later if day.line == arrives] or [
        day for day in later if day.topic == "end" and day.line <= (arrives or leaves) + 3
    ]
    if not ends and arrives is not None:
        ends = [day for day in later if leaves < day.line <= arrives + max(0, start.line - leaves)]
    return start, ends[0] if ends else None


def _point(day: Day | None, clock: Clue[WrittenTime] | None, place: Place | None) -> Point:
    if clock is None:
        return Point(day.value if day else None, None, place)
    return Point(day.value if day else None, clock.value.clock, place, days_later=clock.value.days_later)
