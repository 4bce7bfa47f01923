"""From a change that is told against a trip to the fields that it comes to."""

from dataclasses import replace
from datetime import timedelta

from domain.catalog.atlas import Atlas
from domain.errors import ErrorCode, Refusal
from domain.money import Money, is_known_currency
from domain.requests.model import RequestFields, Stay, TripRequest
from domain.requests.notices import Guess
from domain.requests.text.changes import RequestChange
from domain.requests.text.model import ParsedRequest


def apply_amendment(reading: ParsedRequest, earlier: TripRequest | None, atlas: Atlas) -> ParsedRequest:
    """What the text states outright stands: "add Huế, 5 days in all"."""
    text, change = reading.fields, reading.change
    if not earlier or not change:
        return reading
    destinations = _destinations(text, change, earlier)
    if change.days and text.days is None and not text.end_date:
        text = replace(text, days=earlier.days + change.days)
    if change.shift and not text.start_date:
        text = replace(text, start_date=earlier.start_date + timedelta(change.shift))
    if change.people:
        text = replace(text, people=earlier.people + change.people)
        reading = replace(reading, guesses=tuple(guess for guess in reading.guesses if guess.about != "people"))
    if change.adds_interests and text.interests:
        kept = (interest for interest in earlier.interests if interest not in (text.dislikes or ()))
        text = replace(text, interests=tuple(dict.fromkeys((*text.interests, *kept))))
    if change.cost and text.max_cost:
        max_cost, total_budget = (
            _ceiling(old, text.max_cost, change.cost, reading, earlier)
            for old in (earlier.max_cost, earlier.total_budget)
        )
        text = replace(text, max_cost=max_cost, total_budget=total_budget)
        reading = replace(reading, cost_per_person=False, cost_per_day=False)
    if change.adds_places and (named := text.destinations):
        text = replace(text, stays=tuple(_stays(earlier, named, change.days)) or None)
    if change.is_another_plan:
        text = replace(text, variant=earlier.variant + 1)
    others = [id for id in change.dropped if id not in earlier.destination_ids]
    inside = [id for id in others if atlas.town_ids([id]) < atlas.town_ids(earlier.destination_ids)]
    text = replace(text, avoid_destinations=tuple(inside) or None)
    names = (atlas.destinations[id].name.vi for id in others if id not in inside)
    guesses = (*reading.guesses, *(Guess("not_in_trip", "destinations", {"name": name}) for name in names))
    return replace(reading, fields=replace(text, destinations=destinations), guesses=guesses)


def _destinations(text: RequestFields, change: RequestChange, earlier: TripRequest) -> tuple[str, ...] | None:
    """A new place takes the turn of the first that was dropped."""
    before, named = earlier.destination_ids, text.destinations or ()
    if not (change.adds_places or (change.locates and not text.days)) or not (named or change.dropped):
        return text.destinations
    turn = next((at for at, id in enumerate(before) if id in change.dropped), len(before))
    ids = (*before[:turn], *(id for id in named if id not in before), *before[turn:])
    if kept := tuple(id for id in ids if id not in change.dropped):
        return kept
    raise Refusal(ErrorCode.INVALID, "no_destination_left", "text")


def _stays(earlier: TripRequest, named: tuple[str, ...], days: int) -> list[Stay]:
    """Fixed nights follow the days that are given to their place, and give way to a place that brings none."""
    if not days and set(named) - set(earlier.destination_ids):
        return [replace(stay, nights=None) for stay in earlier.stays]
    return [
        replace(stay, nights=max(0, stay.nights + days)) if stay.nights and (stay.destination,) == named else stay
        for stay in earlier.stays
    ]


def _ceiling(old: Money | None, sum: Money, sign: int, reading: ParsedRequest, earlier: TripRequest) -> Money | None:
    """No ceiling, raised or lowered, is still none."""
    if not old or not is_known_currency(sum.currency):
        return None
    whole = reading.total_cost(sum, earlier.people, earlier.days).to(old.currency)
    return Money(old.amount + sign * whole.amount, whole.currency)
