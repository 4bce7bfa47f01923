"""Laying one source of a request over another: the fields over the text, and both over an earlier request."""

from dataclasses import fields as attributes
from dataclasses import replace
from typing import Any

from domain.requests.model import (
    MAX_AVOIDED_DISHES,
    MAX_DISHES,
    MAX_TAGS,
    MEATLESS,
    Constraint,
    RequestFields,
    Stay,
    TripRequest,
)
from domain.requests.terminals import merged

_NAMES = tuple(attribute.name for attribute in attributes(RequestFields))
_RIVALS = (("interests", "dislikes"), ("must_visit_site_ids", "avoid_site_ids"), ("dishes", "avoid_dishes"))
_ROOFS = (Constraint.PREFER_INDOOR, Constraint.PREFER_OUTDOOR)


def fields_of(request: TripRequest) -> RequestFields:
    """The fields that ask for the same trip again."""
    shared = {name: getattr(request, name) for name in _NAMES if hasattr(request, name)}
    shared["interests"] = request.stated_interests or None
    return RequestFields(**shared, destinations=request.destination_ids, origin=request.origin_id)


def said(fields: RequestFields) -> dict[str, Any]:
    return {name: value for name in _NAMES if (value := getattr(fields, name)) is not None}


def without(fields: RequestFields, *names: str) -> RequestFields:
    return RequestFields(**{name: value for name, value in said(fields).items() if name not in names})


def without_repeats(fields: RequestFields) -> RequestFields:
    lists: dict[str, Any] = {
        name: tuple(dict.fromkeys(value)) for name, value in said(fields).items() if isinstance(value, tuple)
    }
    return replace(fields, **lists)


def over(upper: RequestFields, lower: RequestFields) -> RequestFields:
    """All that `upper` says, and what `lower` says besides without contradicting it."""
    above, below = said(upper), said(lower)
    for pair in _RIVALS:
        for name, rival in (pair, pair[::-1]):
            if name in below:
                below[name] = tuple(item for item in below[name] if item not in above.get(rival, ())) or None
    if upper.diet or (upper.vegetarian is False and lower.diet in MEATLESS):
        below |= {"diet": None, "vegetarian": None}
    if (upper.max_cost or upper.total_budget) and lower.max_cost == lower.total_budget:  # one sum, as a text gives it
        below |= {"max_cost": None, "total_budget": None}
    for name in {"arrival", "departure"} & above.keys() & below.keys():
        above[name] = merged(above[name], below[name])
    return RequestFields(**(below | above))


def added_to(text: RequestFields, earlier: RequestFields) -> RequestFields:
    """A later sentence adds to the lists of sites, wishes and constraints, where a field would replace them."""
    kept = said(over(RequestFields(interests=text.interests), earlier))
    changes: dict[str, Any] = {}
    for name, superseded in (
        ("must_visit_site_ids", text.avoid_site_ids or ()),
        ("avoid_site_ids", text.must_visit_site_ids or ()),
        ("dislikes", ()),
        ("avoid_destinations", ()),
        ("arrangements", ()),
        ("constraints", _ROOFS if set(_ROOFS) & set(text.constraints or ()) else ()),
    ):
        if new := getattr(text, name):
            old = (item for item in kept.get(name, ()) if item not in superseded)
            changes[name] = tuple(dict.fromkeys((*old, *new)))
    for name, most in (("tags", MAX_TAGS), ("dishes", MAX_DISHES), ("avoid_dishes", MAX_AVOIDED_DISHES)):
        if new := getattr(text, name):
            changes[name] = tuple(dict.fromkeys((*new, *kept.get(name, ()))))[:most]
    if text.dishes or text.avoid_dishes:  # asking for a dish later does not lift an allergy
        avoided = changes.setdefault("avoid_dishes", earlier.avoid_dishes or None) or ()
        changes["dishes"] = tuple(dish for dish in changes.get("dishes", ()) if dish not in avoided) or None
    if text.stays:  # which give only nights, so the lodgings stay
        lodgings = {
            stay.destination: Stay(stay.destination, None, stay.location, stay.hotel) for stay in earlier.stays or ()
        }
        stays = [replace(lodgings.pop(stay.destination, stay), nights=stay.nights) for stay in text.stays]
        changes["stays"] = (*stays, *(stay for stay in lodgings.values() if stay.location or stay.hotel))
    return replace(text, **changes)
