"""What to know of a plan's journeys: which times are assumed or dated, and what lies beyond its dates."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from domain.catalog.transport import LegMode
from domain.clock import time_of
from domain.i18n import Language, Notice, month_name
from domain.itinerary.context import request_of
from domain.itinerary.plan import Plan
from domain.itinerary.stops import Transfer, TripEnd
from domain.itinerary.times import TIMETABLED, arrival_and_departure, has_berths, is_journey
from domain.itinerary.wording import notice, say
from domain.requests import terminals
from domain.requests.model import TripRequest
from domain.travel.roads import Mobility

A_LONG_RIDE = 60  # minutes
A_TRIP_AWAY_DAYS = 3  # a shorter one may well be made from nearby


def advice_on_journeys(plan: Plan) -> Iterator[Notice]:
    request, transfers = request_of(plan), [stop for stop in plan.stops if isinstance(stop, Transfer)]
    if plan.request:
        yield from _on_assumed_flights(transfers, request)
        yield from _on_open_ends(plan, request)
        yield from _on_the_dates(transfers, request)
        yield from _on_the_modes(transfers, request)
        yield from _on_the_hotels(plan, request)
    yield from _on_the_timetables(transfers, request.language)


def _on_assumed_flights(transfers: Sequence[Transfer], request: TripRequest) -> Iterator[Notice]:
    flights = []
    for stop in (stop for stop in transfers if stop.meets and not stop.departure):
        is_arrival = stop.meets is TripEnd.ARRIVAL
        given, at = (request.arrival, stop.starts_at) if is_arrival else (request.departure, stop.ends_at)
        if terminals.time_of(given) is None:
            flights.append(say(f"assumed_{stop.meets}", request.language, time=at, date=at.date()))
    if flights:
        yield notice("FLIGHTS_ASSUMED", request.language, flights=flights)


def _on_open_ends(plan: Plan, request: TripRequest) -> Iterator[Notice]:
    if request.days < A_TRIP_AWAY_DAYS or request.origin_id or plan.facts:  # a getaway starts at home
        return
    arrival, departure = arrival_and_departure(plan.stops)
    arrival = arrival or next(filter(is_journey, plan.days[0].stops[:1]), None)
    departure = departure or next(filter(is_journey, plan.days[-1].stops[-1:]), None)
    told = {TripEnd.ARRIVAL: arrival or request.arrival_time, TripEnd.DEPARTURE: departure or request.departure_time}
    if ends := [say(f"open_{end}", request.language) for end in TripEnd if not told[end]]:
        yield notice("ENDS_OPEN", request.language, ends=ends, count=len(ends))


def _on_the_dates(transfers: Sequence[Transfer], request: TripRequest) -> Iterator[Notice]:
    language, first, last = request.language, request.start_date, request.dates[-1]
    for stop in (stop for stop in transfers if has_berths(stop)):
        if not (ride := stop.departure):
            continue
        how = say(f"by_night_{stop.mode}", language)
        if stop.meets is TripEnd.ARRIVAL:
            told = notice("leaves_before", language, how=how, time=time_of(ride.leaves), date=first - timedelta(1))
            yield told.at(1, stop.key)
        elif stop.meets or stop.ends_at.date() > last:
            on = last + timedelta(ride.arrives // (24 * 60))
            told = notice("arrives_after", language, how=how, time=time_of(ride.arrives), date=on)
            yield told.at(request.days, stop.key)


def _on_the_modes(transfers: Sequence[Transfer], request: TripRequest) -> Iterator[Notice]:
    language, allowed = request.language, request.transfer_modes
    ridden = [LegMode.MOTORBIKE] * Mobility.of(request).rides_in_the_mountains
    ends = ((request.arrival, transfers[:1]), (request.departure, transfers[-1:])) if request.origin_id else ()
    as_told = [stop for end, stops in ends for stop in stops if end and end.mode is stop.mode]
    rides = (stop for stop in transfers if stop.minutes > A_LONG_RIDE and not (stop.meets or stop in as_told))
    if allowed and (others := [stop.name for stop in rides if stop.mode not in (*allowed, *ridden)]):
        modes = f" {say('or', language)} ".join(say(f"by_{mode}", language) for mode in allowed)
        yield notice(
            "TRANSFER_MODE_NOT_MET", language, modes=modes, transfers=[f"“{name}”" for name in dict.fromkeys(others)]
        )


def _on_the_hotels(plan: Plan, request: TripRequest) -> Iterator[Notice]:
    count = len({day.overnight.location for day in plan.days if day.overnight} - {None})
    if request.max_hotels and count > request.max_hotels:
        yield notice("OVER_MAX_HOTELS", request.language, count=count, most=request.max_hotels)


def _on_the_timetables(transfers: Sequence[Transfer], language: Language) -> Iterator[Notice]:
    trains: dict[tuple[str, str | None], list[str]] = {}
    is_estimated = False
    for stop in transfers:
        if (ride := stop.departure) and ride.name and ride.as_of:
            trains.setdefault((ride.as_of, ride.source), []).append(ride.name)
        else:
            is_estimated |= stop.mode in TIMETABLED
    for (as_of, source), names in trains.items():
        year, month = as_of.split("-")
        dated = {"month": month_name(int(month), language), "year": year}
        yield notice("TIMETABLE_DATED", language, trains=names, source=source or say("no_source", language), **dated)
    if is_estimated:
        yield notice("TIMETABLE_ESTIMATED", language)
