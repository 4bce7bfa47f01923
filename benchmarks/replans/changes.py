"""The kinds of change. Each picks its day and its stops from the plan that it is given, by a seeded generator."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from random import Random

from benchmarks.replans.client import Json, Refused, Trip
from benchmarks.replans.requests import REQUESTS


@dataclass(frozen=True)
class Change:
    before: Trip
    make: Awaitable[Trip]
    day: Json | None = None  # the one day that it is about


Prepare = Callable[[Trip, Random], Awaitable[Change]]
KINDS: dict[str, tuple[Prepare, list[str]]] = {}  # with the names of the requests that each is tried on


def kind(count: int, where: Callable[[Json], bool] = lambda _: True) -> Callable[[Prepare], Prepare]:
    """The sample depends only on the requests, so every checkout gets the same cases."""

    def register(prepare: Prepare) -> Prepare:
        names = [name for name, request in REQUESTS.items() if where(request)]
        KINDS[prepare.__name__] = prepare, sorted(Random(prepare.__name__).sample(names, count))
        return prepare

    return register


def _overnight(request: Json) -> bool:
    return bool(request["days"] > 1)


def _two_towns(request: Json) -> bool:
    return len(request["destinations"]) > 1


def _no_origin(request: Json) -> bool:
    return _overnight(request) and "origin" not in request


def _on_the_railway(request: Json) -> bool:
    towns = {"Hà Nội", "Ninh Bình", "Quảng Bình", "Huế", "Đà Nẵng", "Quy Nhơn", "Phú Yên"}
    return len(towns.intersection(request["destinations"][:2])) == 2


@kind(10)
async def optimize(trip: Trip, random: Random) -> Change:
    return Change(trip, trip.replan("OPTIMIZE"))


@kind(8, _overnight)
async def optimize_locks(trip: Trip, random: Random) -> Change:
    trip = await trip.edit(*({"lockStop": stop["key"]} for stop in random.sample(visits(*trip.days), 2)))
    return Change(trip, trip.replan("OPTIMIZE"))


@kind(8)
async def optimize_custom(trip: Trip, random: Random) -> Change:
    visit = random.choice(visits(_busy_day(trip, random)))
    stop = {"name": "Coffee with Lan", "location": visit["location"]}
    stop |= {"startsAt": visit["startsAt"], "endsAt": later(visit["startsAt"], 25)}
    trip = await trip.edit({"removeStop": visit["key"]}, {"addCustomStop": stop})
    return Change(trip, trip.replan("OPTIMIZE"))


@kind(8, _overnight)
async def optimize_date(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    trip = await trip.edit({"removeStop": random.choice(visits(day))["key"]})  # so that there is something to gain
    return Change(trip, trip.replan("OPTIMIZE", date=day["date"]), day)


@kind(8)
async def optimize_added_day(trip: Trip, random: Random) -> Change:
    trip = await trip.edit(_dates(trip, 0, 1))
    return Change(trip, trip.replan("OPTIMIZE"), trip.days[-1])


@kind(18)
async def rainy_day(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    return Change(trip, trip.replan("RAINY_DAY", date=day["date"]), day)


@kind(16)
async def running_late(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    visit = random.choice(visits(day)[:2])
    at = later(visit["startsAt"], random.choice([30, 60, 90, 150]))
    return Change(trip, trip.replan("RUNNING_LATE", at=at, nextStopKey=visit["key"]), day)


@kind(8, lambda request: _overnight(request) and not _two_towns(request))
async def hotel_near(trip: Trip, random: Random) -> Change:
    base = trip.days[0]["end"]
    nights = next((index for index, day in enumerate(trip.days) if day["end"] != base), len(trip.days) - 1)
    place = {"name": "Lotus Hotel", "location": base | {"lat": base["lat"] + 0.0027}}  # 300 m north
    dates = {"startDate": trip.days[0]["date"], "endDate": trip.days[nights]["date"]}
    return Change(trip, trip.book("LODGING", "Lotus Hotel", startPlace=place, **dates))


@kind(6, _two_towns)
async def hotel_elsewhere(trip: Trip, random: Random) -> Change:
    """The last night in the first town is booked in the next one instead."""
    night = next((index for index, day in enumerate(trip.days) if day["end"] != trip.days[0]["end"]), 1)
    place = {"name": "River Inn", "location": trip.destinations[1]["location"]}
    dates = {"startDate": trip.days[night - 1]["date"], "endDate": trip.days[night]["date"]}
    return Change(trip, trip.book("LODGING", "River Inn", startPlace=place, **dates))


@kind(7, _no_origin)
async def flight_in(trip: Trip, random: Random) -> Change:
    day = trip.days[0]
    lands = _at(day, random.choice(["09:40", "13:15", "18:30"]))
    places = {"startPlace": {"name": "BKK"}, "endPlace": _gateway(trip.destinations[0], "AIRPORT")}
    return Change(trip, trip.book("FLIGHT", "Flight in", startsAt=later(lands, -110), endsAt=lands, **places), day)


@kind(7, _no_origin)
async def flight_home(trip: Trip, random: Random) -> Change:
    day = trip.days[-1]
    leaves = _at(day, random.choice(["10:20", "15:45", "20:10"]))
    places = {"startPlace": _gateway(trip.destinations[-1], "AIRPORT"), "endPlace": {"name": "BKK"}}
    return Change(trip, trip.book("FLIGHT", "Flight home", startsAt=leaves, endsAt=later(leaves, 110), **places), day)


@kind(6, _on_the_railway)
async def train(trip: Trip, random: Random) -> Change:
    first, second = trip.destinations[:2]
    day = trip.days[max(1, len(trip.days) // len(trip.destinations) - random.randrange(2))]
    leaves = _at(day, random.choice(["07:30", "13:10"]))
    minutes = 60 + round(100 * abs(first["location"]["lat"] - second["location"]["lat"]))  # about 65 km/h
    places = {"startPlace": _gateway(first, "STATION"), "endPlace": _gateway(second, "STATION")}
    return Change(trip, trip.book("TRAIN", "SE3", startsAt=leaves, endsAt=later(leaves, minutes), **places), day)


@kind(7)
async def ticket(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    visit, starts = random.choice(visits(day)), _at(day, random.choice(["09:30", "14:30"]))
    place = {"name": visit["name"], "location": visit["location"]}
    booked = trip.book("ACTIVITY", visit["name"], startsAt=starts, endsAt=later(starts, 90), startPlace=place)
    return Change(trip, booked, day)


@kind(6)
async def table(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    place = {"name": "Nhà hàng Sen", "location": day["end"]}
    return Change(trip, trip.book("RESTAURANT", "Nhà hàng Sen", startsAt=_at(day, "19:00"), startPlace=place), day)


@kind(5, _overnight)
async def rental(trip: Trip, random: Random) -> Change:
    first, last = trip.days[:2]
    place = {"name": "Scooter shop", "location": first["end"]}
    times = {"startsAt": _at(first, "09:00"), "endsAt": _at(last, "17:00")}
    return Change(trip, trip.book("RENTAL", "Scooter", startPlace=place, **times), first)


@kind(5, lambda request: _overnight(request) and not _two_towns(request))
async def edit_move(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    to = random.choice([other["number"] for other in trip.days if other is not day])
    return Change(trip, trip.edit({"moveStop": {"stopKey": random.choice(visits(day))["key"], "day": to}}))


@kind(5)
async def edit_add(trip: Trip, random: Random) -> Change:
    if not (left_out := trip.itinerary["leftOut"]):  # then put back a site that was taken out
        trip = await trip.edit({"removeStop": random.choice(visits(*trip.days))["key"]})
        left_out = trip.itinerary["leftOut"]
    return Change(trip, trip.edit({"addVisit": {"siteId": random.choice(left_out)["site"]["id"]}}))


@kind(4)
async def edit_remove(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    return Change(trip, trip.edit({"removeStop": random.choice(visits(day))["key"]}), day)


@kind(5)
async def edit_resize(trip: Trip, random: Random) -> Change:
    day = _busy_day(trip, random)
    resize = {"stopKey": random.choice(visits(day))["key"], "minutes": random.choice([30, 100, 150])}
    return Change(trip, trip.edit({"setDuration": resize}), day)


@kind(9, _overnight)
async def set_dates(trip: Trip, random: Random) -> Change:
    return Change(trip, trip.edit(_dates(trip, *random.choice([(0, -1), (0, 2), (17, 17), (31, 31), (15, 14)]))))


def visits(*days: Json) -> list[Json]:
    return [stop for day in days for stop in day["stops"] if stop["__typename"] == "Visit"]


def later(time: str, minutes: int) -> str:
    return (datetime.fromisoformat(time) + timedelta(minutes=minutes)).isoformat()


def _busy_day(trip: Trip, random: Random) -> Json:
    # A shuffle of all days, so that two checkouts with slightly different plans still pick the same one.
    days = sorted(random.sample(trip.days, len(trip.days)), key=lambda day: -min(2, len(visits(day))))
    if not visits(days[0]):
        raise Refused("The plan has no visits")
    return days[0]


def _at(day: Json, clock: str) -> str:
    return f"{day['date']}T{clock}:00+07:00"


def _dates(trip: Trip, start_shift: int, end_shift: int) -> Json:
    start, end = (date.fromisoformat(trip.days[index]["date"]) for index in (0, -1))
    return {"setDates": {"startDate": str(start + timedelta(start_shift)), "endDate": str(end + timedelta(end_shift))}}


def _gateway(destination: Json, kind: str) -> Json:
    place = next((each for each in destination["gateways"] if each["kind"] == kind), destination)
    return {"name": place["name"], "location": place["location"]}
