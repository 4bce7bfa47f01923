"""The towns where a trip could sleep, each with what it has to offer."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination, Town
from domain.catalog.site import Site
from domain.catalog.transport import LegMode, hubs
from domain.clock import minute_of
from domain.errors import ErrorCode, Refusal
from domain.itinerary.context import PlanContext
from domain.itinerary.limits import PACE
from domain.itinerary.themes import (
    FOR_THE_NIGHT,
    best_for_the_tags,
    free_days_of,
    is_a_famous_pass,
    is_asked_for,
    is_beach_time,
    takes_it_easy,
)
from domain.itinerary.wording import say
from domain.planner.outline.draw import OF_A_STOPOVER, TOP, draws_of
from domain.planner.outline.model import Base
from domain.planner.outline.offers import Occasion, Offer, is_too_dear, occasions_in, offers_of
from domain.requests.model import A_TOUR_DAYS, BudgetLevel, Interest, Stay, TripRequest
from domain.travel.network import TravelPreference
from domain.travel.roads import Mobility, Waypoint
from domain.travel.stopovers import town_at

LODGING_KM = 60  # the farthest that a lodging may lie from its town
VILLAGES, QUARTER_KM, TO_THE_SEA_KM = {"village", "ethnic", "homestay"}, 12, 2.5
MOST_OPTIONAL = 16
WITHOUT_ITS_HEADLINE = 0.3  # of a town's draw
IN_A_GREAT_TOWN = 3.0  # steps of prominence, so that no town is gone to for what a better one has too
SAME_WATERS_KM = 35
A_CRUISE_DAYS, MOST_ON_BOARD = 1.0, 20
AT_LEISURE = 0.15  # days more, for each step of standing
A_LOOP_DRAWS = (1.5, 0.7)  # times its best town; the second for those who take it easy
WHOLE_LOOP_DAYS = 4  # a loop is ridden whole or not at all, unless it was asked for and time is short
EARLIEST_FOR_A_CRUISE, TO_THE_PIER, BOARDS = 6 * 60 + 30, 45, 12 * 60


@dataclass(frozen=True, eq=False)
class BaseCandidate:
    base: Base
    ring: tuple[Town, ...]  # the towns whose sites it offers: its own, and the rest of its circuit
    draw: float
    sites: tuple[Site, ...]  # the best use of time first
    minutes: tuple[float, ...]  # how much of the days' budget those sites take, cumulatively
    worths: tuple[float, ...]  # and what they are worth
    has_lodging: bool
    is_named: bool  # it is where the visitors of a named place sleep
    is_needed: bool  # for a lodging or a must-visit
    least_days: int
    usual_days: float  # for its essentials and the themes' sites, at leisure
    is_a_gateway: bool  # a trip may come back to it for a night
    occasions: tuple[Occasion, ...]
    cruise: Site | None  # that a night here is spent on
    sets_out: int  # at the earliest, to board it

    @property
    def town(self) -> Town:
        return self.base.town

    @property
    def waypoint(self) -> Waypoint:
        return self.base.waypoint

    @property
    def has_a_dawn(self) -> bool:
        return any(occasion.is_at_dawn for occasion in self.occasions)

    def is_in_time_to_board(self, minutes: int) -> bool:
        """After so long a way that morning."""
        return bool(self.cruise) and minutes <= BOARDS - TO_THE_PIER - self.sets_out

    def offers(self, minutes: float) -> float:
        """The worth of the best that can be seen in so many minutes."""
        whole = bisect_right(self.minutes, minutes)
        used, worth = (self.minutes[whole - 1], self.worths[whole - 1]) if whole else (0, 0)
        if whole == len(self.minutes) or minutes <= 0:
            return worth
        share = (minutes - used) / (self.minutes[whole] - used)
        # Half the time for a site is less than half of it, and for the headline it is next to nothing.
        return worth + (self.worths[whole] - worth) * share ** (2 if whole else 4)

    def holds(self, destination: Destination) -> bool:
        return any(town in destination.towns for town in self.ring)


def bases_for(context: PlanContext, *, roomy: bool) -> list[BaseCandidate]:
    """Each destination's own base, each must-visit's town and the stopovers, and the other towns that draw most."""
    request, atlas, sights = context.request, context.atlas, context.sights
    lodgings, by_town = lodgings_of(request, atlas), defaultdict(list)
    for site in (*sights.allowed.values(), *(site for site, _ in sights.barred.values())):
        by_town[site.town_id].append(site)
    wanted = (sights.allowed[id] for id in sights.must if id in sights.allowed)
    named = [each.base for each in context.destinations if _is_slept_in(each, context)]
    musts = [context.town_of(site) for site in wanted if roomy or _needs_its_town(site, context.town_of(site), named)]
    places = (town for each in context.destinations if not each.is_region for town in each.towns)
    famed = [town for town in places if any(site.prominence == 5 for site in by_town.get(town.id, ()))]
    headlines = [town for town in famed if any(_is_the_point_of(each, town) for each in context.destinations)]
    headlines += filter(None, (_most_famed_for(tag, context) for tag in request.tags))
    ends = {town_at(terminal, atlas) for terminal in (request.arrival, request.departure)}
    draws = dict.fromkeys(context.stopovers, OF_A_STOPOVER) | draws_of(
        context.towns, [*named, *famed, *headlines, *musts], ends - {*musts}, request
    )
    home = atlas.destinations[request.origin_id].base if request.origin_id else None
    if home in draws and home not in named and len(context.towns) > 1:  # nobody tours the town that they set out from
        draws[home] = OF_A_STOPOVER / 4
    optional = sorted((town for town in context.towns if town.id in by_town), key=lambda town: -draws[town])
    optional = [town for k, town in enumerate(optional) if not _repeats(town, [*named, *optional[:k]], by_town)]
    gateways = {*context.stopovers, *(town for town in optional if town.standing == 5 and _has_main_airport(town))}
    allowed = (site for town in optional for site in by_town[town.id] if site.id in sights.allowed)
    best = best_for_the_tags(allowed, request, lambda site: IN_A_GREAT_TOWN * draws[context.town_of(site)] / TOP)
    tagged = {site.id: rank for site, rank in best}
    overland = not TravelPreference.of(request).allows(LegMode.FLIGHT)  # then the main towns are its stepping stones
    chosen = [*named, *lodgings, *musts, *optional[: min(MOST_OPTIONAL, request.days + 3)], *context.stopovers]
    chosen += [
        *(context.town_of(context.sites[id]) for id in tagged),
        *(t for t in optional if overland and (t.standing or 0) >= 4),
    ]
    bases, may_be_brief = [], roomy or request.days < A_TOUR_DAYS or bool(request.stays)
    for ring in dict.fromkeys(ring_of(town, context) for town in chosen or context.towns):
        base = lodgings.get(ring[0]) or _usual_base(ring, by_town[ring[0].id], request)
        draw = max(draws.get(town, 0) for town in ring) * (
            1 if len(ring) == 1 else A_LOOP_DRAWS[takes_it_easy(request)]
        )
        headline = next((site for site in by_town[ring[0].id] if site.essential_rank == 1), None)
        is_barred = headline and headline.id in sights.barred and ring[0] not in named and ring[0].standing != 5
        draw *= WITHOUT_ITS_HEADLINE if is_barred or (headline and is_too_dear(context, headline)) else 1
        offer = offers_of(context, base, {town: by_town[town.id] for town in ring}, draw, tagged, roomy=roomy)
        sites = tuple(entry.site for entry in offer)
        needs_its_days = roomy and any(site.id in sights.must and not site.overnight_cruise for site in sites)
        bases.append(
            BaseCandidate(
                base=base,
                ring=ring,
                draw=draw,
                sites=sites,
                minutes=tuple(accumulate(entry.minutes for entry in offer)),
                worths=tuple(accumulate(entry.value for entry in offer)),
                has_lodging=ring[0] in lodgings,
                is_named=not {*named, *headlines}.isdisjoint(ring),
                is_needed=not {*lodgings, *musts}.isdisjoint(ring),
                least_days=1
                if len(ring) == 1 or (may_be_brief and {*named, *musts} & set(ring))
                else min(WHOLE_LOOP_DAYS, request.days),
                usual_days=_usual_days(offer, ring[0], request) * (ring[0] in context.towns or ring[0] in musts),
                is_a_gateway=ring[0] in gateways,
                occasions=tuple(occasions_in(context, offer)),
                cruise=None if ring[0] in lodgings or needs_its_days else _cruise(sites, request),
                sets_out=minute_of(request.day_start) if request.day_start else EARLIEST_FOR_A_CRUISE,
            )
        )
    return bases


def _needs_its_town(must: Site, own: Town, named: Sequence[Town]) -> bool:
    """Not a pass, which is seen on a drive, nor a site that lies nearer to a named town."""
    km = must.location.km_to
    return not is_a_famous_pass(must) and (bool(must.pier) or all(km(own.location) <= km(t.location) for t in named))


def _is_the_point_of(destination: Destination, town: Town) -> bool:
    """A town with a landmark, and no less known than the base, as Bản Giốc is in Cao Bằng."""
    is_its_own = town.id in destination.town_ids and not destination.is_region
    return is_its_own and (town.standing or 0) >= (destination.base.standing or 0)


def _is_slept_in(destination: Destination, context: PlanContext) -> bool:
    """A place is. So is a region that is one stop of a tour, as in "Saigon, the Mekong and a beach"."""
    if not destination.is_region:
        return True
    others = [each for each in context.destinations if not destination.town_ids <= each.town_ids]
    is_a_stop = bool(others) and all(destination.town_ids.isdisjoint(each.town_ids) for each in others)
    is_a_day_trip = any(stay.destination == destination.id and stay.nights == 0 for stay in context.request.stays)
    return is_a_stop and context.request.days >= A_TOUR_DAYS and not is_a_day_trip


def _most_famed_for(tag: str, context: PlanContext) -> Town | None:
    """The best town whose headline is a landmark of that kind, as Phong Nha's cave is. Many towns have a beach."""
    sites = (site for site in context.sights.allowed.values() if site.essential_rank == 1 and site.prominence == 5)
    towns = {context.town_of(site): site for site in sites if tag in site.tags[:2] and tag != "beach"}
    best = max((town for town in context.towns if town in towns), key=lambda town: town.standing or 0, default=None)
    return best if best and towns[best].tags[0] == tag else None


def _usual_base(ring: Sequence[Town], sites: Sequence[Site], request: TripRequest) -> Base:
    """The hotel quarter. Who asks for a homestay sleeps in a village nearby, and who has days to swim, by the beach."""
    town, kinds = ring[0], set[str]()
    if FOR_THE_NIGHT in request.tags and len(ring) == 1 and (town.standing or 0) < 5:
        kinds, wording = VILLAGES, "homestay"
        sites = [site for site in sites if FOR_THE_NIGHT in site.tags]
    elif (
        Interest.BEACH in request.stated_interests
        and free_days_of(request)
        and is_beach_time(town, request.start_date.month)
    ):
        beaches = (site for site in sites if site.main_tag == "beach")
        is_inland = all(site.location.km_to(town.location) > TO_THE_SEA_KM for site in beaches)
        kinds, wording = {"beach"} if is_inland else kinds, "by_the_beach"
    near = (site for site in sites if not site.pier and site.location.km_to(town.location) <= QUARTER_KM)
    if not (best := max((s for s in near if kinds.intersection(s.tags[:1])), key=lambda s: s.prominence, default=None)):
        return Base(town, Waypoint.in_town(town))
    name = say(wording, request.language, place=best.name.of(request.language))
    return Base(town, Waypoint.in_town(town, best.location), name)


def _usual_days(offers: Sequence[Offer], town: Town, request: TripRequest) -> float:
    if offers and offers[0].site.overnight_cruise:
        return A_CRUISE_DAYS
    wanted = (offer for offer in offers if offer.site.essential_rank or is_asked_for(offer.site, request))
    return sum(offer.minutes for offer in wanted) / PACE[request.pace].minutes + AT_LEISURE * (town.standing or 5)


def _repeats(town: Town, better: Sequence[Town], sites: Mapping[str, Sequence[Site]]) -> bool:
    """Its headline is a boat trip like that of a better town nearby, as Lan Hạ Bay is like Hạ Long Bay."""

    def is_for_boats(each: Town) -> bool:
        return any(site.essential_rank == 1 and "boat_trip" in site.tags for site in sites.get(each.id, ()))

    near = (other for other in better if other != town and other.location.km_to(town.location) < SAME_WATERS_KM)
    return is_for_boats(town) and any(map(is_for_boats, near))


def _has_main_airport(town: Town) -> bool:
    return any(hub.is_international and hub.town_id == town.id for hub in hubs())


def ring_of(town: Town, context: PlanContext) -> tuple[Town, ...]:
    """The circuit that a town lies on, if the travellers can ride it and have no lodging along it; else just itself."""
    request, atlas = context.request, context.atlas
    for ring in context.circuits if Mobility.of(request).is_motorised else ():
        if town in ring and not lodgings_of(request, atlas).keys() & set(ring[1:]):
            return ring
    return (town,)


def _cruise(sites: Sequence[Site], request: TripRequest) -> Site | None:
    # A cabin is dear, so it is not pressed on those who count their money. A coach party needs a charter.
    if request.transfer_level is BudgetLevel.LOW or request.spending_limit or request.people > MOST_ON_BOARD:
        return None
    cruises = [site for site in sites if site.overnight_cruise]
    return max(cruises, key=lambda site: (site.id in request.must_visit_site_ids, site.prominence), default=None)


def lodgings_of(request: TripRequest, atlas: Atlas) -> dict[Town, Base]:
    given: list[tuple[Stay, tuple[str | int, ...]]] = [
        (stay, ("stays", position, "location")) for position, stay in enumerate(request.stays)
    ]
    lodgings = {}
    for stay, field in [(Stay(request.destination_ids[0], location=request.start), ("start",)), *given]:
        if location := stay.location:
            destination = atlas.destinations[stay.destination]
            km, town = min(((t.location.km_to(location), t) for t in destination.towns), key=lambda pair: pair[0])
            if km > LODGING_KM:
                raise Refusal(
                    ErrorCode.INVALID, "lodging_too_far", *field, places=[town.name], km=round(km), most=LODGING_KM
                )
            lodgings[town] = Base(town, Waypoint.in_town(town, location), stay.hotel)
    return lodgings
