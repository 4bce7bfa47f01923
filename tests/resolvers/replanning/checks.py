"""What no saved version may break, worked out from the API's fields alone."""

import re
from datetime import date, datetime, timedelta
from itertools import combinations, pairwise
from math import asin, cos, radians, sin, sqrt

from tests.resolvers.replanning.traveller import ends, starts

# These may name a stop, but say neither that it was lost nor that it cannot be reached.
REMARKS = {
    *("HOURS_ASSUMED", "PRICES_UNKNOWN", "NO_RESTAURANT", "RAIN_LIKELY", "GREAT_HEAT", "BAD_AIR", "STILL_OUTDOORS"),
    *("LONG_EXCURSION", "NIGHT_ON_BOARD", "LONG_LEG", "FLIGHT_ASSUMED", "ODD_HOUR", "ODD_MEALTIME", "MEAL_TWICE"),
    *("AGAINST_WISHES", "VISITED_TWICE", "BOOKING_END_ESTIMATED", "BOOKING_TIME_CHOSEN", "BOOKING_NOT_LOCATED"),
    *("BOOKING_HOTEL_NOT_LOCATED", "BOOKING_HOTEL_ROUGHLY_LOCATED"),
}
FASTEST_KMH, FASTEST_KMH_BY_AIR, SHORTEST_FLIGHT_KM = 120, 900, 300


def is_named(name, notices):
    return any(name in notice["message"] for notice in notices if notice["code"] not in REMARKS)


def overlaps(trip):
    return [(a, b) for a, b in combinations(trip.stops(), 2) if starts(a) < ends(b) and starts(b) < ends(a)]


def impossible_legs(trip):
    """Neighbours with less time between them than their leg takes, or than any vehicle would."""
    flies_back = [
        day["stops"][-1] for day in trip.days if day["stops"] and (day["returnLeg"] or {}).get("mode") == "FLIGHT"
    ]
    pairs = pairwise(sorted(trip.stops(), key=starts))
    return [(a, b) for a, b in pairs if ends(a) <= starts(b) and _too_far(a, b, a in flies_back)]


def silent_conflicts(trip):
    """Each overlap and impossible leg of which no notice names either stop."""
    return [
        f"{what}: {_described(a)} and {_described(b)}"
        for what, pairs in (("overlap", overlaps(trip)), ("impossible leg", impossible_legs(trip)))
        for a, b in pairs
        if not any(is_named((stop.get("booking") or {}).get("title", stop["name"]), trip.notices) for stop in (a, b))
    ]


def malformations(trip):
    """What no notice excuses."""
    keys = [stop["key"] for stop in trip.stops()]
    if len(set(keys)) != len(keys):
        yield "two stops have one key"
    for today, tomorrow in pairwise(trip.days):
        if date.fromisoformat(tomorrow["date"]) - date.fromisoformat(today["date"]) != timedelta(1):
            yield f"day {tomorrow['number']} does not follow the day before"
        if trip.request and today["end"] != tomorrow["start"]:
            yield f"day {tomorrow['number']} does not start where the day before ended"
    for day in trip.days:
        if day["stops"] != sorted(day["stops"], key=starts):
            yield f"day {day['number']} is out of order"
    for stop in trip.stops():
        if ends(stop) <= starts(stop):
            yield f"no length: {_described(stop)}"
        if stop["type"] == "BookedStop" and not stop["locked"]:
            yield f"booked but not locked: {_described(stop)}"
        if stop["type"] == "Visit" and _is_closed(stop):
            yield f"closed: {_described(stop)}"
    sites = [stop["site"]["id"] for stop in trip.stops("Visit")]
    if len(set(sites)) != len(sites) and not trip.messages("VISITED_TWICE"):
        yield "a site is visited twice"


def rearranged(before, after, days=None):
    """The names of the visits and meals that were added, removed or put on another day."""
    old, new = (
        {(day["number"], stop["name"]) for day in trip.days for stop in trip.stops("Visit", "Meal", day=day["number"])}
        for trip in (before, after)
    )
    return sorted({name for number, name in old ^ new if days is None or number in days})


def timetable(trip, day):
    return [(stop["key"], stop["name"], stop["startsAt"], stop["endsAt"]) for stop in trip.stops(day=day)]


def _too_far(a, b, flies_back):
    # Two fixed stops may leave less than the advised time to check in.
    due = starts(b) if a["locked"] else datetime.fromisoformat(b.get("beThereBy", b["startsAt"]))
    spare = (due - ends(a)) / timedelta(minutes=1)
    leg = b["leg"] or {"mode": None, "minutes": 0}
    here, there = a["location"], _sets_out_from(b)
    km = _km(here, there) - 1 if here and there else 0
    may_fly = flies_back or leg["mode"] == "FLIGHT" or (not b["leg"] and km > SHORTEST_FLIGHT_KM)
    return spare < max(leg["minutes"], 60 * km / (FASTEST_KMH_BY_AIR if may_fly else FASTEST_KMH))


def _sets_out_from(stop):
    """A journey's `location` is where it arrives."""
    is_copied = stop["type"] == "CustomStop" and stop["origin"]
    if stop["type"] == "Transfer" or is_copied or stop.get("bookingKind") in ("FLIGHT", "TRAIN", "BUS", "BOAT"):
        return (stop.get("origin") or {}).get("location")
    return stop["location"]


def _km(a, b):
    north, east = radians(b["lat"] - a["lat"]), radians(b["lng"] - a["lng"])
    return 12742 * asin(
        sqrt(sin(north / 2) ** 2 + cos(radians(a["lat"])) * cos(radians(b["lat"])) * sin(east / 2) ** 2)
    )


def _is_closed(visit):
    """Reads only hours that are one span, the same on every day."""
    hours = re.fullmatch(r"(?:Mo-Su )?(\d\d:\d\d)-(\d\d:\d\d)", visit["site"]["openingHours"] or "")
    if not hours or hours[2] < hours[1] or starts(visit).date() != ends(visit).date():
        return False
    return not hours[1] <= f"{starts(visit):%H:%M}" <= f"{ends(visit):%H:%M}" <= hours[2]


def _described(stop):
    return f"{stop['name']} ({starts(stop):%d %H:%M} to {ends(stop):%d %H:%M})"
