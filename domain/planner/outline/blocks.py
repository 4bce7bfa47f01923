"""What each block of a day can take: fixed stops, meals, and a share of the pace."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate, pairwise

from domain.catalog.restaurant import MealKind
from domain.clock import TICK, instant, instant_at, minute_in
from domain.itinerary.limits import AROUND_A_MEAL, MEALTIMES, PACE, STILL_HUNGRY, halves
from domain.itinerary.stops import Meal, Stop, Transfer, TripEnd
from domain.itinerary.themes import needs_gentle_days
from domain.itinerary.times import is_journey, is_night_away, is_sight, span
from domain.planner.outline.gaps import ride_minutes
from domain.planner.outline.model import Part, TimeBlock
from domain.planner.outline.setting import DaySetting
from domain.planner.outline.travel_graph import FARTHEST_DAY_TRIP_MINUTES
from domain.requests.model import Pace, TripRequest

GENTLE_VISITS = 4
TO_A_MEAL = 30  # minutes of the pace, there and back
A_TIRING_WAY, A_GENTLE_AFTERNOON = 270, 210  # minutes
EVENING = 18 * 60
TRAVEL_DAY_MINUTES = 90  # after a transfer this long, only near sites are worth going to


def holds(block: TimeBlock, stops: Sequence[Stop], setting: DaySetting) -> bool:
    first, last = (instant_at(block.date, minute, block.town.time_zone) for minute in block.bounds)
    points = [(block.start.location, first, first), *((block.place_for(s), *span(s)) for s in stops)]
    longest = FARTHEST_DAY_TRIP_MINUTES + (ride_minutes(setting, block.start, block.end) if block.leaves else 0)
    return all(
        free <= due_there and (way := setting.minutes(here, there)) <= longest and free + way <= due_there
        for (here, _, free), (there, due_there, _) in pairwise([*points, (block.end.location, last, last)])
    )


def with_meals(setting: DaySetting, parts: Sequence[Part]) -> list[Part]:
    """A meal goes to a block with room for it, or else is taken on the way; outside the day's hours, it is dropped."""
    task, parts = setting.task, list(parts)
    timed = (stop for part in parts for stop in (part.fixed if isinstance(part, TimeBlock) else [part]))
    eaten = {kind for stop in (*task.past_of(setting.route.date), *timed) for kind in _meals_today(stop)}
    before = [stop for stop in setting.was.stops if isinstance(stop, Meal)] if setting.was else []
    wanted = [kind for kind in task.request.meals if not (task.context.is_by_hand or kind in setting.skipped_meals)]
    wanted += [meal.kind for meal in before if meal.chosen or task.context.is_by_hand]
    settled = {stop.key for stop in (*task.fixed, *(() if task.is_late else setting.route.legs_to_keep))}
    for kind in dict.fromkeys(kind for kind in wanted if kind not in eaten):
        blocks = (part for part in parts if isinstance(part, TimeBlock))
        transfers = (part for part in parts if isinstance(part, Transfer) and part.key not in settled)
        if block := next((each for each in blocks if _has_room(each, kind, setting)), None):
            parts[parts.index(block)] = replace(block, meals=(*block.meals, kind))
        elif transfer := next((each for each in transfers if spans(each, kind, setting.route.date)), None):
            parts[parts.index(transfer)] = replace(transfer, included_meals=(*transfer.included_meals, kind))
    return parts


def _meals_today(stop: Stop) -> list[MealKind]:
    return [kind for kind in stop.meals if not (kind is MealKind.BREAKFAST and is_night_away(stop))]


def _has_room(block: TimeBlock, kind: MealKind, setting: DaySetting) -> bool:
    """Within the meal's hours, or else at the time that the earlier plan had it."""
    time, ride = MEALTIMES[kind], ride_minutes(setting, block.start, block.end)
    start = max(block.opens + TICK, time.earliest)
    latest = min(time.latest + STILL_HUNGRY * setting.task.is_late, block.closes - time.minutes - AROUND_A_MEAL)
    if start <= latest and (block.opens + ride + TICK <= latest or start + ride <= block.closes - time.minutes):
        return True
    earlier = setting.was.stops if setting.was and setting.task.is_same_request and block.is_as_planned else ()
    return any(isinstance(stop, Meal) and stop.kind is kind and holds(block, [stop], setting) for stop in earlier)


def spans(transfer: Transfer, kind: MealKind, day: date) -> bool:
    time = MEALTIMES[kind]
    start, end = (minute_in(day, instant(at), str(at.tzinfo)) for at in (transfer.starts_at, transfer.ends_at))
    return start <= time.latest and end >= time.earliest + time.minutes


def most_visits(request: TripRequest) -> int:
    """Children and the elderly have fewer, unless they ask for a packed day or for sites by name."""
    is_gentle = needs_gentle_days(request) and request.pace is not Pace.PACKED and not request.must_visit_site_ids
    return min(PACE[request.pace].visits, GENTLE_VISITS) if is_gentle else PACE[request.pace].visits


def with_pace(setting: DaySetting, parts: Sequence[Part]) -> list[Part]:
    """What the past and the anchors leave of the day's pace is shared among its blocks by their lengths."""
    pace, past, parts = PACE[setting.task.request.pace], setting.task.past_of(setting.route.date), list(parts)
    sights = [stop for stop in (*past, *parts) if isinstance(stop, Stop) and is_sight(stop) and not is_night_away(stop)]
    spent = sum(stop.minutes for stop in sights) + sum(stop.leg.minutes for stop in past if stop.leg)
    room = 2 * most_visits(setting.task.request) - sum(halves(stop.minutes) for stop in sights)
    has_landed = (
        any(isinstance(p, Transfer) and p.meets is TripEnd.ARRIVAL for p in parts) and setting.task.request.days > 3
    )
    room = min(room, 2 * GENTLE_VISITS) if has_landed and not setting.task.request.must_visit_site_ids else room
    spent += _fatigue(setting, parts)
    blocks = [part for part in parts if isinstance(part, TimeBlock)]
    to_meals = TO_A_MEAL * (len(blocks) > 1)  # each has that much first, however short it is
    totals = max(0, pace.minutes - spent - to_meals * sum(bool(block.meals) for block in blocks)), max(0, room)
    lengths = [_time_for_sights(part) if isinstance(part, TimeBlock) and part.sight_towns else 0 for part in parts]
    shares = pairwise(length / (sum(lengths) or 1) for length in accumulate(lengths, initial=0))
    for k, (low, high) in enumerate(shares):
        if isinstance(block := parts[k], TimeBlock):
            minutes, load = (round(total * high) - round(total * low) for total in totals)
            parts[k] = replace(block, minutes=minutes + to_meals * bool(block.meals), halves=load)
    return parts


def _fatigue(setting: DaySetting, parts: Sequence[Part]) -> int:
    """The minutes of the pace that a long transfer takes from children and the elderly."""
    request, on_the_way = setting.task.request, sum(p.minutes for p in parts if isinstance(p, Transfer) and not p.meets)
    tires = needs_gentle_days(request) and on_the_way > A_TIRING_WAY and request.days > 2 and not setting.task.previous
    return min(on_the_way // 2, PACE[request.pace].minutes - A_GENTLE_AFTERNOON) if tires else 0


def _time_for_sights(block: TimeBlock) -> int:
    """An evening counts for little, since few sights are open then."""
    return block.closes - block.opens - max(0, block.closes - max(block.opens, EVENING)) * 3 // 4


def with_journeys(setting: DaySetting, parts: Sequence[Part]) -> list[Part]:
    """Tells each block of the day's journeys, and where those on either side of it lead by road."""
    parts, request, day = list(parts), setting.task.request, setting.route.date
    journeys = {k: part for k, part in enumerate(parts) if isinstance(part, Stop) and is_journey(part)}
    is_first, is_last = (request.days > 1 and day == end for end in (request.start_date, setting.task.last_date))
    for k, block in enumerate(parts):
        if isinstance(block, TimeBlock):
            before, after = journeys.get(k - 1), journeys.get(k + 1)
            ins = (before.via[-1].location if before.via else before.entrance) if isinstance(before, Transfer) else None
            out = (after.via[0].location if after.via else after.location) if isinstance(after, Transfer) else None
            parts[k] = replace(
                block,
                roads_to=tuple(filter(None, (ins, out))),
                follows_a_journey=any(journey.minutes >= TRAVEL_DAY_MINUTES for journey in journeys.values()),
                is_after_arriving=is_first and any(at < k for at in journeys),
                is_before_leaving=is_last and any(at > k for at in journeys),
            )
    return parts
