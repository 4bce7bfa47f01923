"""What a request leaves unsaid: where to go, by its theme or else its length, and the budget level, by its sum."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from itertools import combinations

from domain.catalog.atlas import Atlas
from domain.catalog.destination import SeasonKind, Town
from domain.catalog.names import narrowest
from domain.catalog.transport import LegMode
from domain.errors import ErrorCode, Refusal
from domain.geo import km_between
from domain.i18n import Language, Messages
from domain.requests.checks import MAX_DAYS
from domain.requests.model import A_TOUR_DAYS, BudgetLevel, Interest, RequestFields, Stay
from domain.requests.notices import Guess
from domain.requests.terminals import destination_of

DEFAULT_DESTINATION, COUNTRY = "Hà Nội", "Việt Nam"
_LONGEST_BEACH_HOLIDAY = 10  # days on one coast
_KM_A_DAY = 100  # for each day of the trip, so far from the origin costs one point of standing
_KM_A_DAY_OVERLAND, _OVERLAND_KM = 40, 300
_DAYS_A_PLACE, _DAYS_IN_THE_COUNTRY = 2, 10
_ONE_DAY_KM, _DAY_TRIP_KM, _FAR_KM = 50, 110, 500
_LOW_SUM, _HIGH_SUM = 1_100_000, 5_000_000  # đồng for each person each day
_HAZARDS = (SeasonKind.STORM, SeasonKind.FLOOD, SeasonKind.LANDSLIDE)
# Those that few towns are known for come first, since they say most about where to go.
_THEMES = (
    Interest.BEACH,
    Interest.TREKKING,
    Interest.WILDLIFE,
    Interest.WAR_HISTORY,
    Interest.THEME_PARK,
    Interest.NATURE,
)
_FOR_A_TOUR = {
    Interest.HISTORY,
    Interest.ARCHITECTURE,
    Interest.SPIRITUAL,
    Interest.MUSEUM,
    Interest.CRAFT_VILLAGE,
    Interest.WAR_HISTORY,
    Interest.TREKKING,
}
# How many of a town's first themes count, and how far it may be in km. A warm beach is worth a flight.
_WORTH_GOING_ON = {Interest.WILDLIFE: (1, _OVERLAND_KM), Interest.BEACH: (4, 1500)}
_GOOD_STANDING = 3
_THEME_NAMES = Messages("requests_notices.themes")


def default_destination(
    stated: RequestFields, dates: Sequence[date], atlas: Atlas, language: Language
) -> tuple[tuple[str, ...], Guess]:
    interests, theme = set(stated.interests or ()), _theme_of(stated)
    is_beach_holiday = Interest.BEACH in interests and interests.isdisjoint(_FOR_A_TOUR)
    barred = atlas.town_ids((*(stated.avoid_destinations or ()), stated.origin or ""))
    months = {day.month for day in dates}
    home = atlas.destinations[stated.origin].base if stated.origin else None
    towns = [town for town in atlas.towns.values() if town.country == "VN" and town.id not in barred]
    themed = [town for town in towns if theme in town.known_for]
    place, wording = atlas.require(DEFAULT_DESTINATION, "destinations"), "default_destination"
    gate = None
    if len(dates) >= A_TOUR_DAYS and not (themed and is_beach_holiday and theme is Interest.BEACH):
        place, wording = atlas.require(COUNTRY, "destinations"), "country_destination"
    elif themed:
        town = _best(themed, theme, dates, home, _KM_A_DAY_OVERLAND if _is_overland(stated) else _KM_A_DAY)
        place = narrowest(atlas.destinations.values(), town.id)
        if len(dates) > _LONGEST_BEACH_HOLIDAY:
            regions = (each for each in atlas.destinations.values() if each.is_region)
            parts = (each for each in regions if town.id in each.town_ids and each != atlas.find(COUNTRY))
            place = max(parts, key=lambda each: len(each.towns), default=place)
        elif len(dates) >= A_TOUR_DAYS and not interests <= {Interest.BEACH, Interest.NATURE}:
            gate = destination_of(stated.arrival, atlas)  # where they land has the rest of what they like
        wording = "theme_destination" if is_in_season(town, theme, months) else "theme_out_of_season"
    elif place.id == stated.origin:
        raise Refusal(ErrorCode.INVALID, "only_an_origin", "destinations", origin=place.name)
    elif place.base.id in barred and towns:
        theme = None
        place = narrowest(atlas.destinations.values(), _best(towns, None, dates, home).id)
    values = {"name": place.name.of(language), "theme": _THEME_NAMES.say(theme, language) if theme else ""}
    ids = (gate.id, place.id) if gate and gate != place else (place.id,)
    return ids, Guess(wording, "destinations", values)


def one_base(
    ids: tuple[str, ...], stated: RequestFields, dates: Sequence[date], atlas: Atlas, language: Language
) -> tuple[tuple[str, ...], list[Guess]]:
    """The towns that are named beside a region, or else the region's best for the theme."""
    named = tuple(id for id in ids if not atlas.destinations[id].is_region)
    town_ids = atlas.town_ids(ids) - atlas.town_ids((*(stated.avoid_destinations or ()), stated.origin or ""))
    if named or not town_ids:
        return named or ids, []
    towns, theme = [atlas.towns[id] for id in sorted(town_ids)], _theme_of(stated)
    themed = [town for town in towns if theme in town.known_for]
    gate = destination_of(stated.arrival, atlas) or atlas.destinations.get(stated.origin or "")
    near = gate.base if gate else atlas.destinations[ids[0]].base
    place = narrowest(atlas.destinations.values(), _best(themed or towns, theme if themed else None, dates, near).id)
    return (place.id,), [Guess("one_base", "destinations", {"name": place.name.of(language)})]


def stays_for_themes(
    ids: tuple[str, ...], stated: RequestFields, dates: Sequence[date], atlas: Atlas, language: Language
) -> Iterator[tuple[Stay, Guess]]:
    """A long trip in a region goes on to a beach in season, or to a wildlife park, if it has no good one itself."""
    regions = [place for id in ids if (place := atlas.destinations[id]).is_region]
    if len(dates) < A_TOUR_DAYS or not regions or atlas.find(COUNTRY) in regions:
        return
    months, near = {day.month for day in dates}, regions[0].base
    barred = atlas.town_ids((*(stated.avoid_destinations or ()), stated.origin or ""))
    own, named = atlas.town_ids(ids), atlas.town_ids(id for id in ids if atlas.destinations[id] not in regions)
    fixed = {stay.destination: stay.nights for stay in stated.stays or ()}
    spare = len(dates) - sum(fixed.get(id) or _DAYS_A_PLACE for id in ids) - _DAYS_A_PLACE * len(regions)
    for theme in (theme for theme in stated.interests or () if theme in _WORTH_GOING_ON):
        ranks, km = _WORTH_GOING_ON[theme]
        fit = [town for town in atlas.towns.values() if theme in town.known_for[:ranks] and town.id not in barred]
        fit = [town for town in fit if town.country == "VN" and is_in_season(town, theme, months)]
        good = [town for town in fit if (town.standing or 0) >= _GOOD_STANDING or town.id in named]
        km = _OVERLAND_KM if _is_overland(stated) else km
        within = [town for town in good if town.location.km_to(near.location) < km]
        at_home = (town for town in map(atlas.towns.__getitem__, own) if (town.standing or 0) >= _GOOD_STANDING)
        has_a_beach = theme is Interest.BEACH and any(t.is_in(SeasonKind.BEACH, dates[0].month) for t in at_home)
        if not within or has_a_beach or any(town.id in own for town in good):
            continue
        town = _best(within, theme, dates, near)
        on_the_way = 2 * (town.location.km_to(near.location) > _OVERLAND_KM)
        # The nights are fixed, or the theme would take the days that the region was named for.
        wished = (stated.free_days or len(dates) // 3) if theme is Interest.BEACH else _DAYS_A_PLACE
        if (nights := min(wished, spare - on_the_way)) >= _DAYS_A_PLACE:
            spare -= nights + on_the_way + 1
            place = narrowest(atlas.destinations.values(), town.id)
            values = {"name": place.name.of(language), "theme": _THEME_NAMES.say(theme, language)}
            yield Stay(place.id, nights), Guess("theme_added", "destinations", values)


def _is_overland(stated: RequestFields) -> bool:
    return LegMode.FLIGHT not in (stated.transfer_modes or (LegMode.FLIGHT,))


def _theme_of(stated: RequestFields) -> Interest | None:
    return next((theme for theme in _THEMES if theme in (stated.interests or ())), None)


def _best(
    towns: Iterable[Town], theme: Interest | None, dates: Sequence[date], near: Town | None, km_a_day: int = _KM_A_DAY
) -> Town:
    months = {day.month for day in dates}
    around = {(month + step - 1) % 12 + 1 for month in months for step in (-1, 0, 1)}

    def merit(town: Town) -> tuple[bool, float]:
        distance = km_between(town.location, near.location if near else None) / (km_a_day * len(dates))
        rank = town.known_for.index(theme) if theme else 0  # what it is best known for comes first
        is_at_its_best = is_in_season(town, theme, around)
        return is_in_season(town, theme, months), (town.standing or 0) - distance - rank / 2 + is_at_its_best / 3

    return max(towns, key=merit)


def default_days(ids: Sequence[str], given: RequestFields, atlas: Atlas) -> int:
    """One, unless the trip is of the whole country or its places are too far apart for that."""
    places = [atlas.destinations[id] for id in ids]
    towns, origin = [place.base.location for place in places], given.origin
    is_one_way = all(end and end.place for end in (given.arrival, given.departure))  # so there is no way back
    apart = max((one.km_to(other) for one, other in combinations(towns, 2)), default=0)
    away = max((atlas.destinations[origin].base.location.km_to(town) for town in towns if origin), default=0)
    days = 1
    if apart > (_DAY_TRIP_KM if is_one_way else _ONE_DAY_KM) or away > _DAY_TRIP_KM:
        days = min(MAX_DAYS, _DAYS_A_PLACE * len(places) + 1 + (max(apart, away) > _FAR_KM))
    return max(days, _DAYS_IN_THE_COUNTRY) if atlas.find(COUNTRY) in places else days


def is_left_open(stated: RequestFields, atlas: Atlas) -> bool:
    """Whether a beach holiday names only the country, and nothing else ties it to a part of it."""
    country = atlas.find(COUNTRY)
    first, last = (destination_of(end, atlas) for end in (stated.arrival, stated.departure))
    is_tied = stated.must_visit_site_ids or stated.stays or last not in (None, first)
    is_for_beaches = Interest.BEACH in (stated.interests or ())
    return bool(country and stated.destinations == (country.id,)) and is_for_beaches and not is_tied


def level_of(text: RequestFields, people: int, days: int) -> BudgetLevel | None:
    """None for a middling sum. A day with no bed to pay for is thrifty only at half as much."""
    if not text.total_budget:
        return None
    daily = text.total_budget.to("VND").amount / (people * days)
    if daily <= _LOW_SUM // (2 if days == 1 else 1):
        return BudgetLevel.LOW
    return BudgetLevel.HIGH if daily >= _HIGH_SUM else None


def is_in_season(town: Town, theme: Interest | None, months: Collection[int]) -> bool:
    if any(town.is_in(hazard, month) for hazard in _HAZARDS for month in months):
        return False
    return theme is not Interest.BEACH or all(town.is_in(SeasonKind.BEACH, month) for month in months)
