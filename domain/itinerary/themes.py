"""What the interests that a traveller stated ask of a plan, beyond the score."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from domain.catalog.destination import SeasonKind, Town
from domain.catalog.restaurant import Diet
from domain.catalog.site import Site
from domain.itinerary.claims import SERVES
from domain.itinerary.limits import SHORT_VISIT_MINUTES
from domain.itinerary.scoring import affinity, similarity
from domain.requests.model import A_TOUR_DAYS, GENTLE, BudgetLevel, Constraint, Interest, Pace, TripRequest

# These make a kind of holiday, in which the usual sights count for less. The others only colour a trip.
HOLIDAYS = {Interest.BEACH, Interest.TREKKING, Interest.THEME_PARK, Interest.WILDLIFE, Interest.WAR_HISTORY}
# These are served by few places, which are seldom famous.
PASTIMES = {Interest.NIGHTLIFE, Interest.CAFES, Interest.SHOPPING, Interest.LOCAL_FOOD, Interest.CRAFT_VILLAGE}
# These have many places, of which a trip should hold the best few.
LEANINGS = {Interest.SPIRITUAL, Interest.MUSEUM}
TOUCHES = 0.65  # an affinity
FOR_CHILDREN = {"theme_park", "water_park", "zoo", "beach", "show", "cable_car"}
DULL_FOR_CHILDREN = {"museum", "art", "market", "prison", "war", "monument", "temple", "church", "cafe", "nightlife"}
NEEDS_A_TASTE = {"hike", "cycling", "snorkelling", "kayaking", "adventure", "water_park", "shopping", "photo_park"}
NEEDS_A_TASTE |= {"cooking_class", "tailor", "theme_park", "zoo", "spa", "water_sports"}
ONCE_IS_ENOUGH = {"cooking_class", "tailor", "snorkelling", "kayaking", "water_park", "mosque", "hot_spring", "show"}
ONCE_IS_ENOUGH |= {"floating_market", "cable_car", "water_sports", "turtles", "clouds"}
BY_PLACE_OF_TAG = {0: 2.5, 1: 0.75}  # in steps of prominence
DAYS_FOR_ANOTHER = {"spa": 6, "golf": 2}
FOR_A_SWIM, SEASONAL = {"beach", "snorkelling", "water_park"}, {"flowers"}
FOR_THE_NIGHT = "homestay"  # a kind of site that is asked for as a place to sleep
STRENUOUS = {"hike", "cycling", "kayaking", "adventure", "mountain"}
FOR_WALKERS = {Interest.TREKKING, Interest.WILDLIFE}
ON_THE_STREET = {"street_food", "night_market", "market"}
ON_THE_BEACH, A_LONG_EXERTION = 150, 150  # minutes
TWO_WAYS, SAME_PLACE_KM = {"mountain", "boat_trip", "floating_market"}, 9
A_SHORT_BREAK = 3  # days
DAYS_FOR_A_FREE_ONE = 4  # on a beach holiday


def needs_gentle_days(request: TripRequest) -> bool:
    return not GENTLE.isdisjoint(request.constraints)


def takes_it_easy(request: TripRequest) -> bool:
    return request.pace is Pace.RELAXED or needs_gentle_days(request)


def holidays_of(request: TripRequest) -> tuple[Interest, ...]:
    return tuple(wish for wish in request.stated_interests if wish in HOLIDAYS)


def themes_of(request: TripRequest) -> list[Interest]:
    return [wish for wish in request.stated_interests if wish in HOLIDAYS | PASTIMES | LEANINGS]


def is_for_pastimes(request: TripRequest) -> bool:
    """As a weekend of street food and cafés is. One who only says that they love food wants the sights too."""
    wishes = request.stated_interests
    return bool(wishes) and PASTIMES.issuperset(wishes) and len(wishes) + len(request.tags) > 2


def is_single_minded(request: TripRequest) -> bool:
    """A short trip for pastimes has no time for the usual sights. On a longer one they are wanted too."""
    return is_for_pastimes(request) and request.days <= A_SHORT_BREAK


def is_replaced(site: Site, musts: Iterable[Site]) -> bool:
    """A must-visit nearby is another way to do the same, as a climb is for a cable car."""
    kinds = TWO_WAYS.intersection(site.tags)
    return any(
        each != site and kinds.intersection(each.tags) and each.location.km_to(site.location) < SAME_PLACE_KM
        for each in musts
    )


def is_a_famous_pass(site: Site) -> bool:
    return site.main_tag == "pass" and site.prominence >= 4


def is_worth_a_stop(site: Site, town: Town) -> bool:
    """For those who only drive past: a famous pass, or a famous sight of a known town."""
    return is_a_famous_pass(site) or (site.prominence >= 4 and (town.standing or 3) >= 3)


def is_made_for(site: Site, theme: Interest) -> bool:
    """By what it is first of all."""
    return any(similarity(theme, name) >= SERVES for name in (*site.tags[:1], *site.categories[:1]))


def is_a_park_for_children(site: Site, request: TripRequest) -> bool:
    return Constraint.CHILD_FRIENDLY in request.constraints and site.main_tag in FOR_CHILDREN


def is_asked_for(site: Site, request: TripRequest) -> bool:
    """It is just what one of the stated holidays or pastimes is about, or what children come for."""
    return not is_an_unasked_trek(site, request) and (
        is_a_park_for_children(site, request)
        or any(tag in tags_in(site, request.start_date.month) and tag != FOR_THE_NIGHT for tag in request.tags)
        or _serves(site, request.stated_interests)
    )


@lru_cache(maxsize=50_000)
def _serves(site: Site, interests: tuple[Interest, ...]) -> bool:
    is_for_a_holiday = any(affinity(site, wish) >= SERVES for wish in interests if wish in HOLIDAYS)
    return is_for_a_holiday or any(is_made_for(site, wish) for wish in interests if wish in PASTIMES)


def is_beside_the_point(site: Site, request: TripRequest) -> bool:
    """It has little to do with any stated interest, and the trip is a kind of holiday, or the site needs a taste."""
    if needs_gentle_days(request) and not site.essential_rank and site.main_tag in STRENUOUS:
        return not is_asked_for(site, request)
    is_grim = site.main_tag == "prison" and not site.essential_rank and takes_it_easy(request)
    if is_grim and not {Interest.HISTORY, Interest.WAR_HISTORY} & set(request.stated_interests):
        return not is_asked_for(site, request)
    if is_asked_for(site, request) or any(affinity(site, wish) >= TOUCHES for wish in request.stated_interests):
        return False
    if Constraint.CHILD_FRIENDLY in request.constraints:
        is_a_draw = site.essential_rank or (site.prominence >= 4 and "war" not in site.tags)
        if not is_a_draw and site.main_tag in DULL_FOR_CHILDREN:
            return True
    elif "theme_park" in site.tags and (request.stated_interests or needs_gentle_days(request)):
        return True
    return (
        bool(holidays_of(request))
        or is_for_pastimes(request)
        or (not site.essential_rank and site.main_tag in NEEDS_A_TASTE)
    )


def is_unwelcome(site: Site, request: TripRequest) -> bool:
    """Unless it was asked for, it is worse than a free afternoon."""
    kind = site.main_tag
    if is_single_minded(request) and site.visit_minutes > SHORT_VISIT_MINUTES and is_beside_the_point(site, request):
        return True
    if site.essential_rank:
        return is_hard_going(site, request) and site.prominence < 5
    if is_an_unasked_trek(site, request) or is_hard_going(site, request):
        return True
    if kind == "nightlife" and request.diet is Diet.HALAL:
        return not is_asked_for(site, request)
    if kind in ON_THE_STREET:
        return request.budget_level is BudgetLevel.HIGH and ON_THE_STREET.isdisjoint(request.tags)
    if kind == "zoo":
        return site.prominence < 4 and not is_asked_for(site, request)
    is_for_some = kind in STRENUOUS or "theme_park" in site.tags[:2] or site.prominence <= 2
    is_tiring = is_for_some and site.visit_minutes >= A_LONG_EXERTION
    is_heavy = is_tiring or kind in ("prison", "cooking_class", "spa")
    return is_heavy and is_beside_the_point(site, request)


def is_an_unasked_trek(site: Site, request: TripRequest) -> bool:
    """A love of scenery is no wish to walk for hours."""
    is_a_trek = site.main_tag == "hike" and site.visit_minutes > A_LONG_EXERTION and site.prominence < 4
    return is_a_trek and "hike" not in request.tags and not FOR_WALKERS & {*request.stated_interests}


def is_hard_going(site: Site, request: TripRequest) -> bool:
    has_steps = site.step_free is False and site.main_tag != "boat_trip"  # a step into a boat is no climb
    return has_steps and Constraint.AVOID_LONG_WALKING in request.constraints


def best_for_the_tags(
    sites: Iterable[Site], request: TripRequest, bonus: Callable[[Site], float] = lambda _: 0
) -> Iterator[tuple[Site, int]]:
    """For each kind of site that was asked for, the best few with their ranks.

    One that is in season and within the party's powers comes first. The `bonus` counts as steps of prominence.
    """
    month, sites = request.dates[request.days // 2].month, list(sites) if request.tags else []

    def merit(site: Site, tag: str) -> tuple[bool, float]:
        suits = (month in site.best_months or not site.best_months) and not is_hard_going(site, request)
        others = sum(each in site.tags for each in request.tags) - 1  # as a hill market is for both its tags
        is_about_it = BY_PLACE_OF_TAG.get(site.tags.index(tag), 0)
        return suits, bonus(site) + 1.5 * others + site.prominence + is_about_it + 0.5 * bool(site.essential_rank)

    for tag in request.tags:
        fit = (site for site in sites if tag in tags_in(site, month) and not is_an_unasked_trek(site, request))
        ranked = sorted(fit, key=partial(merit, tag=tag), reverse=True)
        more = 0 if tag in (FOR_THE_NIGHT, *ONCE_IS_ENOUGH) else request.days // DAYS_FOR_ANOTHER.get(tag, 4)
        yield from ((site, rank) for rank, site in enumerate(ranked[: 1 + min(more, 3)], 1))


def visit_minutes(site: Site, request: TripRequest) -> int:
    """A beach holiday has hours on the beach."""
    lingers = Interest.BEACH in request.stated_interests and site.main_tag == "beach" and not site.pier
    return max(site.visit_minutes, min(ON_THE_BEACH, 2 * site.visit_minutes)) if lingers else site.visit_minutes


def is_out_of_season(site: Site, town: Town, month: int) -> bool:
    """What one goes there for cannot be had: a swim, or the flowers."""
    if site.main_tag in FOR_A_SWIM:
        return bool(town.seasons) and not town.is_in(SeasonKind.BEACH, month)
    return bool(site.tags) and site.tags[0] not in tags_in(site, month)


def tags_in(site: Site, month: int) -> tuple[str, ...]:
    """Without those that hold only in its best months."""
    is_in_season = month in site.best_months or not site.best_months
    return site.tags if is_in_season else tuple(tag for tag in site.tags if tag not in SEASONAL)


def is_beach_time(town: Town, month: int) -> bool:
    return Interest.BEACH in town.known_for and town.is_in(SeasonKind.BEACH, month)


def free_days_of(request: TripRequest) -> int:
    """Those that were asked for, or else those that a beach holiday has."""
    if request.free_days or Interest.BEACH not in request.stated_interests[:1]:
        return request.free_days
    others = len({*request.stated_interests, *request.tags}) - 1
    if request.days >= A_TOUR_DAYS:
        return max(1, (request.days - others) // (DAYS_FOR_A_FREE_ONE - 1))
    return (request.days - (len(request.stated_interests) > 1)) // DAYS_FOR_A_FREE_ONE
