"""Every way into a trip, between its possible bases and out again, with what each takes of a day and costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from domain.catalog.destination import Town
from domain.catalog.transport import HubKind, LegMode
from domain.clock import minute_of
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import DAWN_START, DAY_END, DAY_START
from domain.itinerary.stops import TripEnd
from domain.itinerary.themes import needs_gentle_days, takes_it_easy
from domain.planner.outline.bases import BaseCandidate
from domain.planner.outline.circuits import way_off
from domain.planner.outline.model import Base
from domain.planner.outline.transfers import Connection, connect, connect_by_night, travel_hours
from domain.planner.outline.trip_ends import is_a_visitor, link_for, preference_at, terminal_at, timed_terminal
from domain.requests.model import A_TOUR_DAYS, BudgetLevel, TravelMode, TripRequest
from domain.travel.network import ROAD_MODES, Hours, TravelOption, TravelPreference, hubs_near
from domain.travel.roads import Mobility, Roads
from domain.travel.stopovers import town_at

FARTHEST_DAY_TRIP_MINUTES = 4 * 60
SIGHTS_END = 17 * 60
SET_OUT_HOME = 16 * 60
INTO_TOWN_MINUTES = 100  # from a terminal; a way this short is made at any hour
THE_WHOLE_COUNTRY_DAYS = 16  # a shorter trip pays more for distance
NEAR_A_TERMINAL, A_FAR_TERMINAL, FAR_FROM_IT, A_TAXI_RIDE = 70, 160, 190, 60
A_LONG_DRIVE, A_LONG_DAY = 4 * 60 + 30, 5 * 60 + 30  # each minute beyond costs more
TWICE_AS_TIRING, TIRES_SOONER = 100, 100  # minutes beyond them; and less, for those who take it easy
AROUND_AN_END_KM = 300
# In units of a prize:
PER_KM_BACK = 0.4
PER_MINUTE, PER_MINUTE_BY_ROAD, PER_LONG_MINUTE = 0.025, 0.02, 0.08  # they add up
PER_KM = 0.007  # so that flights, which all take about as long, do not zigzag
PER_MINUTE_TO_AIRPORT = 0.08  # from where a trip of several bases starts or ends
A_FLIGHT, BY_WAY_OF_HOME = 7.0, 55.0
A_SLEEPER = {BudgetLevel.LOW: 2.0, BudgetLevel.MEDIUM: 21.0, BudgetLevel.HIGH: 38.0}
AGAINST_THE_WISH = 45.0  # for each two hours by a mode that was not allowed
AWAY_FROM_THE_END = 40.0  # for a first or last base that is not the town where the trip was to start or end
UNNAMED_START, UNNAMED_END = 60.0, 10.0  # for starting or ending in a town that only a must-visit brought in


@dataclass(frozen=True, slots=True)
class Move:
    minutes: int  # that it takes of the day's hours for sights
    cost: float
    by_night: bool = False


@dataclass(frozen=True)
class TravelGraph:
    first: Mapping[BaseCandidate, Move]
    between: Mapping[BaseCandidate, Sequence[tuple[BaseCandidate, Move]]]
    last: Mapping[BaseCandidate, Move]
    day_trips: Mapping[BaseCandidate, Mapping[BaseCandidate, int]]  # minutes by road, from a host to a town in reach
    start: Town | None  # if the request says where
    end: Town | None

    @property
    def is_a_round_trip(self) -> bool:
        return self.start is not None and self.start == self.end


def travel_graph(
    context: PlanContext, bases: Sequence[BaseCandidate], origin: Base | None, end: Base | None
) -> TravelGraph:
    request = context.request
    roads = Roads([base.waypoint for base in bases], Mobility.of(request))

    def at_the(trip_end: TripEnd, home: Base | None) -> dict[BaseCandidate, Move]:
        return {base: move for base in bases if (move := _end_move(context, trip_end, base, home))}

    def in_reach(host: BaseCandidate) -> dict[BaseCandidate, int]:
        minutes = {town: roads.time(host.waypoint, town.waypoint) for town in bases if town is not host}
        return {town: time for town, time in minutes.items() if time <= FARTHEST_DAY_TRIP_MINUTES}

    def onward(one: BaseCandidate) -> Iterator[tuple[BaseCandidate, Move]]:
        for other in (other for other in bases if other is not one):
            back = PER_KM_BACK * _km_back(one.town, other.town, *course)
            back += BY_WAY_OF_HOME * bool(origin and request.origin_id and other.town == origin.town)
            yield from ((other, replace(move, cost=move.cost + back)) for move in _moves(request, one, other))

    first_town = origin.town if origin else town_at(request.arrival, context.atlas)
    last_town = end.town if end else town_at(request.departure, context.atlas)
    named = [each.base for each in context.destinations if not each.is_region]
    is_in_order = len(named) == len(context.destinations) > 1
    course = (named[0], named[-1]) if is_in_order else _likely_ends(bases, first_town, last_town)
    course = first_town or course[0], last_town or course[1]
    return TravelGraph(
        first=at_the(TripEnd.ARRIVAL, origin),
        between={one: list(onward(one)) for one in bases},
        last=at_the(TripEnd.DEPARTURE, end),
        day_trips={host: in_reach(host) for host in bases},
        start=first_town,
        end=last_town,
    )


def _likely_ends(
    bases: Sequence[BaseCandidate], start: Town | None, end: Town | None
) -> tuple[Town | None, Town | None]:
    """An open end is at the gateway that is farthest from the other, and an open tour starts in the north."""
    gateways = [base.town for base in bases if base.is_a_gateway]

    def farthest_from(town: Town | None) -> Town | None:
        return town and max(gateways, key=lambda each: each.location.km_to(town.location), default=None)

    start = start or farthest_from(end) or max(gateways, key=lambda town: town.location.lat, default=None)
    return start, end or farthest_from(start)


def _km_back(one: Town, other: Town, start: Town | None, end: Town | None) -> float:
    """How far a move runs against a one-way tour. A spur to a lesser town, or around either end, is free."""
    if not (start and end) or start.location.km_to(end.location) < 2 * AROUND_AN_END_KM:
        return 0.0
    if min(one.location.km_to(town.location) for town in (start, end)) < AROUND_AN_END_KM or other.standing != 5:
        return 0.0
    from_the_end = other.location.km_to(end.location) - one.location.km_to(end.location)
    to_the_start = one.location.km_to(start.location) - other.location.km_to(start.location)
    return min(max(0, from_the_end, to_the_start), AROUND_AN_END_KM)


def _moves(request: TripRequest, one: BaseCandidate, other: BaseCandidate) -> Iterator[Move]:
    preference = TravelPreference.of(request)
    hours = hours_for_a_move(request, is_first=False, is_last=False)
    by_day = connect(way_off(one, other), other.base, preference, hours)
    if by_day and _fits(by_day, request, hours):
        option = by_day.option
        waits = max(0, min(option.leaves or 0, SIGHTS_END) - DAY_START) // 3  # part of a morning that is left is of use
        haste = PER_KM * option.meters / 1000 * max(0, THE_WHOLE_COUNTRY_DAYS / request.days - 1)
        yield Move(option.minutes + waits, _cost(option, preference, request) + haste)
    is_worth_a_night = not by_day or preference.burden(by_day.option) >= (4 if preference.thrifty else 5.5) * 60
    by_night = is_worth_a_night and _takes_sleepers(request) and connect_by_night(one.base, other.base, preference)
    if by_night:
        option = by_night.option
        leaves, arrives = option.leaves or 0, (option.leaves or 0) + option.minutes - 24 * 60
        minutes = max(0, SIGHTS_END - leaves) + max(0, arrives - DAY_START) + 60
        level = BudgetLevel.LOW if preference.thrifty or preference.modes else request.transfer_level
        yield Move(minutes, A_SLEEPER[level] + PER_KM * option.meters / 1000 + 0.01 * option.minutes, by_night=True)


def hours_for_a_move(request: TripRequest, *, is_first: bool, is_last: bool, homeward: bool = False) -> Hours:
    opens, closes = travel_hours(request, is_first=is_first, is_last=is_last)
    return Hours(opens, SET_OUT_HOME if homeward else max(opens, DAY_START), closes)


def _takes_sleepers(request: TripRequest) -> bool:
    """Children and the elderly do only where flights are ruled out."""
    drives = request.travel_mode in (TravelMode.CAR, TravelMode.MOTORBIKE) and not request.transfer_modes
    is_spared = needs_gentle_days(request) and TravelPreference.of(request).allows(LegMode.FLIGHT)
    return not (drives or is_spared) and all(stay.nights is None for stay in request.stays)


def _cost(option: TravelOption, preference: TravelPreference, request: TripRequest) -> float:
    tiring = option.minutes - (A_LONG_DRIVE if option.mode in ROAD_MODES and not preference.thrifty else A_LONG_DAY)
    tiring += TIRES_SOONER * (option.mode in ROAD_MODES and takes_it_easy(request))
    cost = PER_KM * option.meters / 1000 + PER_LONG_MINUTE * max(0, tiring) * (1 + tiring / TWICE_AS_TIRING)
    cost += A_FLIGHT * (option.mode is LegMode.FLIGHT)
    cost += PER_MINUTE_BY_ROAD * option.minutes * (option.mode in ROAD_MODES and not preference.thrifty)
    if preference.allows(option.mode):
        return cost + PER_MINUTE * preference.burden(option)
    return cost + PER_MINUTE * option.minutes + AGAINST_THE_WISH * max(0, option.minutes - A_TAXI_RIDE) / 120


def _fits(connection: Connection, request: TripRequest, hours: Hours) -> bool:
    if connection.option.leaves is not None:
        return True
    light = (connection.departures(day) for day in (request.start_date, request.dates[-1]))
    latest = hours.latest - connection.option.minutes
    return all(max(first, hours.earliest) <= min(last, latest) for first, last in light)


def _end_move(context: PlanContext, end: TripEnd, base: BaseCandidate, home: Base | None) -> Move | None:
    """None where the trip cannot start or end."""
    request, is_arrival = context.request, end is TripEnd.ARRIVAL
    told = request.arrival_time if is_arrival else request.departure_time
    lost = max(0, minute_of(told) - DAY_START if is_arrival else SIGHTS_END - minute_of(told)) if told else 0
    if timed_terminal(context, end):
        return _from_the_terminal(context, end, base)
    if sleeper := link_for(context, end, base.base):
        lost = sleeper.at_the_lodging + 60 - DAY_START if is_arrival else SIGHTS_END - sleeper.at_the_lodging
        return Move(max(0, lost), A_SLEEPER[BudgetLevel.LOW] + PER_KM * sleeper.option.meters / 1000)
    if not home:
        is_tour = len(context.destinations) > 1 or context.destinations[0].is_region
        airports = (minutes for minutes, hub in hubs_near(base.waypoint, HubKind.AIRPORT) if hub.is_international)
        cost = (
            _to_a_terminal(min(next(airports), A_LONG_DAY)) * is_tour * (1.5 if request.days >= A_TOUR_DAYS else 0.25)
        )
        is_named = any(map(base.holds, context.destinations))
        return Move(lost, cost + (0 if is_named else UNNAMED_START if is_arrival else UNNAMED_END))
    if home.location == base.waypoint.location:
        return Move(lost, 0)
    hours = hours_for_a_move(request, is_first=is_arrival, is_last=not is_arrival, homeward=not is_arrival)
    ends = (home, base.base) if is_arrival else (base.base, home)
    way = connect(*ends, preference := preference_at(context, end), hours)
    if not way or not _fits(way, request, hours):
        return None
    minutes = way.option.minutes - (0 if is_arrival or told else 90)  # the way home can use the evening
    is_away = (
        town_at(terminal_at(request, end), context.atlas) and home.town != base.town and home.town in context.towns
    )
    is_amiss = 2 * bool(is_away) + (not preference.allows(way.option.mode))
    return Move(lost + max(0, minutes), _cost(way.option, preference, request) + AWAY_FROM_THE_END * is_amiss)


def _from_the_terminal(context: PlanContext, end: TripEnd, base: BaseCandidate) -> Move | None:
    if not (link := link_for(context, end, base.base)):
        return None
    option, at = link.option, link.at_the_lodging
    is_timely = option.minutes <= INTO_TOWN_MINUTES or DAWN_START <= at <= DAY_END
    if not (is_timely or link.terminal.town == base.town):
        return None
    cost = _to_a_terminal(option.minutes if option.mode in ROAD_MODES else min(option.minutes, FAR_FROM_IT + 30))
    cost *= 1 + takes_it_easy(context.request) * (option.minutes > A_FAR_TERMINAL)
    is_main = not link.hub or link.hub.is_international or link.hub.kind is not HubKind.AIRPORT
    cost += AWAY_FROM_THE_END * ((option.mode not in ROAD_MODES) + (not is_timely))
    named = terminal_at(context.request, end)
    has_no_choice = base.is_named and all(each.base.standing != 5 for each in context.destinations)
    is_minor = (base.town.standing or 0) < 4 and not has_no_choice
    is_from_abroad = is_a_visitor(context) and not (named and named.place) and is_minor
    cost += AWAY_FROM_THE_END * (not is_main) * (3 if is_from_abroad else 0.3)
    if named and named.at is None and named.place and link.terminal.town != base.town:
        cost += AWAY_FROM_THE_END * (0.5 if named.mode else 3)  # "out of Đà Nẵng" may mean only its airport
    lost = at + 30 - DAY_START if end is TripEnd.ARRIVAL else SIGHTS_END - at
    return Move(min(max(0, lost), SIGHTS_END - DAY_START), cost)


def _to_a_terminal(minutes: int) -> float:
    return PER_MINUTE_TO_AIRPORT * (minutes + 2 * max(0, minutes - NEAR_A_TERMINAL) + 3 * max(0, minutes - FAR_FROM_IT))
