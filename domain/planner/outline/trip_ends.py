"""From the request's arrival to the first lodging, and from the last one to its departure."""

from dataclasses import dataclass, replace
from datetime import date, time

from domain.catalog.destination import Town
from domain.catalog.transport import Hub, HubKind, LegMode, hubs, hubs_by_id
from domain.clock import instant, minute_of, moment_at, round_down, round_up, time_of
from domain.geo import Place
from domain.i18n import Language
from domain.itinerary.context import PlanContext
from domain.itinerary.stops import Transfer, TripEnd
from domain.itinerary.themes import needs_gentle_days
from domain.itinerary.times import span, starting
from domain.itinerary.wording import say
from domain.planner.outline.model import Base
from domain.planner.outline.transfers import Connection, connect_by_night
from domain.requests.model import A_TOUR_DAYS, Terminal, TripRequest
from domain.travel.network import LONGEST_MINUTES, TravelOption, TravelPreference, by_day, hubs_near, is_long_haul
from domain.travel.roads import Waypoint
from domain.travel.stopovers import town_at
from domain.travel.terminals import ACROSS_A_BORDER, MARGINS, TO_AN_UNKNOWN_TERMINAL, Margins

A_TOUR_KM = 250
A_HOLIDAY_DAYS, NEAR_AN_AIRPORT = 5, 100  # and minutes
ACROSS_THE_COUNTRY_KM = 900
A_SHORT_LOOP_DAYS, AN_ISLAND_STAY_DAYS = 4, 3
WORTH_A_NIGHT = 5 * 60  # by day
LONGEST_FROM_HOME = 18 * 60  # by a train that was asked for; else they would drive ahead, to board that same train
USUAL_FLIGHTS = Terminal(None, LegMode.FLIGHT, time(11)), Terminal(None, LegMode.FLIGHT, time(19))
OFF_AN_ISLAND = time(16)  # some islands' airports work only by day
SERVES_MINUTES = {HubKind.AIRPORT: 14 * 60, HubKind.STATION: 120, HubKind.HARBOUR: 120}
BY_ROAD = TravelPreference(LegMode.CAR, 0, thrifty=False, modes=(LegMode.CAR,))
OUT_OF_PORT = Margins(60, 30)  # a cruise ship calls everyone back well before it sails
_OTHER_END = {TripEnd.ARRIVAL: TripEnd.DEPARTURE, TripEnd.DEPARTURE: TripEnd.ARRIVAL}
_HUB_KIND = {LegMode.FLIGHT: HubKind.AIRPORT, LegMode.TRAIN: HubKind.STATION, LegMode.BOAT: HubKind.HARBOUR}


@dataclass(frozen=True)
class TerminalLink:
    """The way between a terminal and a base, with the time that the terminal itself takes."""

    end: TripEnd
    terminal: Base
    base: Base
    hub: Hub | None
    option: TravelOption
    at: int  # the flight's own minute
    margin: int

    @property
    def minutes(self) -> int:
        return self.option.minutes + self.margin

    @property
    def at_the_lodging(self) -> int:
        """When the travellers get there, or must leave."""
        return round_up(self.at + self.minutes) if self.end is TripEnd.ARRIVAL else round_down(self.at - self.minutes)

    def transfer(self, day: date, language: Language) -> Transfer:
        is_arrival, town = self.end is TripEnd.ARRIVAL, self.base.town
        ends = (self.terminal, self.base) if is_arrival else (self.base, self.terminal)
        first, last = sorted((self.at, self.at_the_lodging))
        stop = Connection(*ends, self.option).leaving_at(day, first, language)
        stop = starting(stop, span(stop)[0], instant(moment_at(day, last, town.time_zone)) - span(stop)[0])
        if self.option.departure:
            return replace(stop, key=f"transfer-{self.end}", meets=self.end)
        near = self.terminal.town
        place = self.hub.name.of(language) if self.hub else say("terminal", language, town=near.name.of(language))
        terminal, how = Place(place, self.terminal.location, near.time_zone), say(f"by_{self.option.mode}", language)
        values = {"place": place, "town": self.base.hotel or town.name.of(language), "how": how, "minutes": self.margin}
        return replace(
            stop,
            key=f"transfer-{self.end}",
            name=say(self.end, language, **values, time=time_of(self.at)),
            to=stop.to if is_arrival else terminal,
            via=(terminal, *stop.via) if is_arrival else (*stop.via, terminal),
            meets=self.end,
        )


def terminal_at(request: TripRequest, end: TripEnd) -> Terminal | None:
    return request.arrival if end is TripEnd.ARRIVAL else request.departure


def timed_terminal(context: PlanContext, end: TripEnd) -> Terminal | None:
    """The request's, if it has a time. Those who surely fly but do not say when get the usual flights."""
    request, is_arrival = context.request, end is TripEnd.ARRIVAL
    given, other = (terminal_at(request, end) or Terminal()), terminal_at(request, _OTHER_END[end]) or Terminal()
    if given.at is not None:
        return given
    usual = USUAL_FLIGHTS[not is_arrival]
    usual = replace(usual, at=OFF_AN_ISLAND) if not is_arrival and all(town.island for town in context.towns) else usual
    has_its_own = request.arrival_time if is_arrival else request.departure_time or request.end
    is_in_hours = (request.day_start or time.min) <= (usual.at or time()) <= (request.day_end or time.max)
    if has_its_own or given.mode not in (None, LegMode.FLIGHT) or context.is_by_hand or not is_in_hours:
        return None
    if origin := origin_of(context):  # the way from home is a transfer, unless they name the airport that it leads to
        is_to_an_airport = town_at(given, context.atlas) not in (None, origin.town) and request.days > 2
        flies = (given.mode or other.mode) is LegMode.FLIGHT
        return replace(usual, place=given.place) if is_to_an_airport and flies else None
    town = town_at(given, context.atlas)
    may_fly = not town or any(hub.kind is HubKind.AIRPORT and hub.town_id == town.id for hub in hubs_by_id().values())
    is_told = LegMode.FLIGHT in (given.mode, other.mode if may_fly else None) and request.days > 2
    may_be_local = given.place or not TravelPreference.of(request).allows(LegMode.FLIGHT)
    if not (is_told or (_comes_by_air(context) and (is_a_visitor(context) or not may_be_local))):
        return None
    is_one_place = other.mode is LegMode.FLIGHT and _span_km(context) <= A_TOUR_KM
    return replace(usual, place=given.place or (other.place if is_one_place else None))


def origin_of(context: PlanContext) -> Base | None:
    request = context.request
    if not request.origin_id or is_long_haul(request, context.atlas):
        return None
    town = context.atlas.destinations[request.origin_id].base
    return Base(town, Waypoint.in_town(town))


def preference_at(context: PlanContext, end: TripEnd) -> TravelPreference:
    """For the way out or home. Those who ride a loop by motorbike take the coach to it."""
    preference, terminal = TravelPreference.of(context.request), terminal_at(context.request, end)
    if terminal and terminal.mode:
        vehicle = terminal.mode if terminal.mode is LegMode.MOTORBIKE else LegMode.CAR
        return replace(preference, vehicle=vehicle, modes=(terminal.mode,), fare_minutes=0)
    if preference.vehicle is LegMode.MOTORBIKE and context.circuits and not preference.modes:
        return replace(preference, vehicle=LegMode.CAR, thrifty=True)
    return preference


def link_for(context: PlanContext, end: TripEnd, base: Base) -> TerminalLink | None:
    """None if that end of the trip has neither a time nor a sleeper, or no way joins it to this base."""
    request, terminal = context.request, timed_terminal(context, end)
    if not terminal or terminal.at is None:
        return _sleeper_link(context, end, base)
    town, mode = town_at(terminal, context.atlas) or base.town, terminal.mode or LegMode.FLIGHT
    hub = hubs_by_id().get(terminal.place or "") or _hub_for(context, town, mode, is_named=bool(terminal.place))
    location = hub.location if hub else town.location
    waypoint = replace(Waypoint.in_town(town, location), is_terminal=True)
    if hub and hub.location.km_to(town.location) > 20:
        waypoint = Waypoint(location, island=hub.island, is_terminal=True)
    ends = (waypoint, base.waypoint) if end is TripEnd.ARRIVAL else (base.waypoint, waypoint)
    if not (option := by_day(*ends, TravelPreference(LegMode.CAR, 240, thrifty=False))):
        return None
    margins, unknown = _margins(context, mode, hub), 0 if hub or mode is not LegMode.FLIGHT else TO_AN_UNKNOWN_TERMINAL
    margin = (margins.after if end is TripEnd.ARRIVAL else margins.before) + unknown
    at = minute_of(terminal.at)
    if end is TripEnd.DEPARTURE and request.days == 1 and request.arrival and request.arrival.at is not None:
        at += 24 * 60 * (terminal.at <= request.arrival.at)  # a layover that lasts past midnight
    return TerminalLink(end, Base(town, waypoint), base, hub, option, at, margin)


def _sleeper_link(context: PlanContext, end: TripEnd, base: Base) -> TerminalLink | None:
    """A long way from the origin by the train or coach that was asked for is made in the night before the first day,
    and the way home in the night after the last. Those who count their money come home from a loop that way too,
    and go there so if its days are few.
    """
    request, origin, preference = context.request, origin_of(context), preference_at(context, end)
    is_arrival, terminal = end is TripEnd.ARRIVAL, terminal_at(request, end)
    is_asked_for = preference.modes and not preference.allows(LegMode.FLIGHT) and not preference.allows(LegMode.CAR)
    saves_a_day = not is_arrival or (request.text and request.days <= A_SHORT_LOOP_DAYS)
    is_usual = preference.thrifty and context.circuits and saves_a_day and not needs_gentle_days(request)
    has_its_own = request.arrival_time if is_arrival else request.departure_time or request.end
    if (
        not origin
        or not (is_asked_for or is_usual)
        or has_its_own
        or request.days == 1
        or (terminal and terminal.place)
    ):
        return None
    ends = (origin, base) if is_arrival else (base, origin)
    longest = LONGEST_FROM_HOME if preference.modes == (LegMode.TRAIN,) else LONGEST_MINUTES
    way, drive = connect_by_night(*ends, preference, longest), by_day(ends[0].waypoint, ends[1].waypoint, BY_ROAD)
    if not way or way.option.leaves is None or (drive and drive.minutes < WORTH_A_NIGHT):
        return None
    at = way.option.leaves + (-24 * 60 if is_arrival else way.option.minutes)
    return TerminalLink(end, origin, base, None, way.option, at, 0)


def _hub_for(context: PlanContext, town: Town, mode: LegMode, *, is_named: bool) -> Hub | None:
    """The nearest of its kind; but a tour from abroad or across the country enters and leaves by a main airport."""
    if not (kind := _HUB_KIND.get(mode)):
        return None
    is_from_afar = _span_km(context) > ACROSS_THE_COUNTRY_KM or (is_a_visitor(context) and _has_a_main_airport(context))
    is_main = kind is HubKind.AIRPORT and not is_named and is_from_afar
    near = [pair for pair in hubs_near(Waypoint.in_town(town), kind) if pair[0] <= SERVES_MINUTES[kind]]
    is_named_itself = any(town == each.base and not each.is_region for each in context.destinations)
    farther = (3 if is_named_itself else 8) * 60 if is_main else 60  # that a main airport may be
    near.sort(key=lambda pair: pair[0] - pair[1].is_international * farther)
    if near or not (town.island and kind is HubKind.AIRPORT):
        return near[0][1] if near else None
    return min((hub for hub in hubs() if hub.kind is kind), key=lambda hub: hub.location.km_to(town.location))


def _has_a_main_airport(context: PlanContext) -> bool:
    return _is_a_tour(context) or any(hub.is_international and hub.town_id == context.towns[0].id for hub in hubs())


def is_a_visitor(context: PlanContext) -> bool:
    """A flight's other end is not known. It is taken to be abroad for one who does not plan in the local language."""
    request = context.request
    return is_long_haul(request, context.atlas) if request.origin_id else request.language is not Language.VI


def _margins(context: PlanContext, mode: LegMode, hub: Hub | None) -> Margins:
    if mode is LegMode.FLIGHT and is_a_visitor(context) and (not hub or hub.is_international):
        return ACROSS_A_BORDER
    return OUT_OF_PORT if mode is LegMode.BOAT and context.request.days == 1 else MARGINS.get(mode, Margins(0, 0))


def _comes_by_air(context: PlanContext) -> bool:
    """One on a tour does. So does one who writes of a week, of five days as a visitor, or of an island with an airport.

    A form that leaves out its `arrival` is taken at its word.
    """
    town, days = context.towns[0], context.request.days
    airport = hubs_near(Waypoint.in_town(town), HubKind.AIRPORT)[0][0]
    if airport > SERVES_MINUTES[HubKind.AIRPORT] or not context.request.text:
        return airport <= SERVES_MINUTES[HubKind.AIRPORT] and _is_a_tour(context)
    if days >= A_TOUR_DAYS:
        return airport <= NEAR_AN_AIRPORT or len(context.destinations) > 1 or _is_a_tour(context)
    least = AN_ISLAND_STAY_DAYS if town.island else A_HOLIDAY_DAYS if is_a_visitor(context) else A_TOUR_DAYS
    return days >= least and airport <= NEAR_AN_AIRPORT


def _is_a_tour(context: PlanContext) -> bool:
    is_a_region = any(destination.is_region for destination in context.destinations)
    is_long = context.request.days >= A_TOUR_DAYS and not context.is_by_hand
    return is_long and (is_a_region or len(context.destinations) > 2) and _span_km(context) > A_TOUR_KM


def _span_km(context: PlanContext) -> float:
    points = [town.location for town in context.towns]
    return min(points, key=lambda point: point.lat).km_to(max(points, key=lambda point: point.lat))
