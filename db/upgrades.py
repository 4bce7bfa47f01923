"""What an older document leaves unsaid. It is filled in as the document is read."""

from collections.abc import Callable
from functools import partial
from operator import or_
from typing import Any

from domain.catalog.entry import Amendment
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Festival, Site
from domain.itinerary.plan import Plan
from domain.requests.model import TripRequest

Document = dict[str, Any]

# Lotrinh 0.1 left these keys out of catalog rows where they held these values, which were its defaults.
_OMITTED: dict[type, Document] = {
    Site: {
        **dict.fromkeys(("description", "province", "current_province", "checked_against", "opening_hours"), None),
        **dict.fromkeys(("ticket_price", "tips", "best_time", "url", "part_of", "layout", "pier"), None),
        **dict.fromkeys(("aliases", "tags", "best_months", "closed_months", "festivals"), ()),
        **dict.fromkeys(("suitable_for_children", "suitable_for_elderly"), True),
        **dict.fromkeys(("open_at_tet", "overnight_cruise", "removed"), False),
    },
    Festival: {"days": 1},
    Restaurant: {
        **dict.fromkeys(("province", "checked_against", "address", "price_level", "opening_hours"), None),
        **dict.fromkeys(("open_at_tet", "removed"), False),
        "specialties": (),
        "meals": ("lunch", "dinner"),
    },
    Amendment: {
        **dict.fromkeys(("location", "corrects", "opening_hours", "address", "description", "ticket_price"), None),
        "url": None,
        "prominence": 1,
    },
}
_ASKED_FOR = ("Bạn muốn đến nơi này.", "You asked for it.")


def _mark_added_visits(plan: Document) -> Document:
    """In Lotrinh 0.1, only its reason told that a visit was asked for. Those that the request lacks were added."""
    if all("assumed_wet" in day for day in plan["days"]):  # a later version wrote it, with its own marks
        return plan
    musts = set((plan.get("request") or {}).get("must_visit_site_ids", ()))

    def mark(stop: Document) -> Document:
        is_asked_for = stop.get("reason", "").startswith(_ASKED_FOR)
        is_added = is_asked_for and musts.isdisjoint([stop["site_id"], *stop["part_ids"]])
        return {"asked_for": True, "chosen": True} | stop if is_added else stop

    return plan | {"days": [day | {"stops": [*map(mark, day["stops"])]} for day in plan["days"]]}


def _mark_default_interests(request: Document) -> Document:
    """Whether they were stated was not kept. Those that equal the default most likely were not."""
    usual = [interest for interest in ("history", "local_food") if interest not in request.get("dislikes", ())]
    return {"has_default_interests": list(request.get("interests", ())) == usual} | request


UPGRADES: dict[type, Callable[[Document], Document]] = {kind: partial(or_, keys) for kind, keys in _OMITTED.items()}
UPGRADES[Plan] = _mark_added_visits
UPGRADES[TripRequest] = _mark_default_interests
