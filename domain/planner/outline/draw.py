"""How much a town draws these travellers, in the units of a prize: by its standing, their themes and the season."""

from collections.abc import Collection, Sequence

from domain.catalog.destination import SeasonKind, Terrain, Town
from domain.i18n import Language
from domain.itinerary.themes import holidays_of, is_beach_time, needs_gentle_days
from domain.planner.prizes import chance
from domain.requests.model import Interest, TravelMode, TripRequest

TOP = 115.0
BY_STANDING = {5: TOP, 4: 68.0, 3: 38.0, 2: 13.0, 1: 6.0, None: 30.0}
OF_A_NAMED_TOWN = 90.0  # at least
CONTRAST, FOR_EACH_GREAT_TOWN, ON_A_SECOND_TRIP = 0.4, 0.16, 0.5  # powers of those figures
OF_A_STOPOVER = 8.0
FOR_THE_HOLIDAY, NOT_FOR_THE_HOLIDAY = 2.0, 0.65
FOR_AN_ASIDE = 1.35  # for food, which every town has, and for a holiday that is not a long trip's first wish
FOR_THE_THEME_DAYS, FOR_THE_CLASSICS_DAYS = 8, 12  # a trip that has both lets the classics count in full
FOR_AN_INTEREST, FOR_NO_INTEREST = 1.2, 0.9
IN_A_BAD_SEASON = {SeasonKind.STORM: 0.7, SeasonKind.FLOOD: 0.75, SeasonKind.LANDSLIDE: 0.75, SeasonKind.COLD: 0.85}
MANY_STOPS, KNOWN_TO_LOCALS = 3, 0.55  # the second is for the cities at the ends of a local's tour with so many
ON_MOUNTAIN_ROADS = 0.65  # for children and the elderly
FOR_RIDERS = (0.7, 1.3)  # on the plain, and in the mountains
RESORTS = {Interest.THEME_PARK, Interest.NIGHTLIFE}  # what one who has seen the famous places is not after
BY_VARIANT = (0.7, 1.4)


def draws_of(
    towns: Sequence[Town], named: Collection[Town], ends: Collection[Town | None], request: TripRequest
) -> dict[Town, float]:
    """A region's best town draws as much as the country's does. The more great towns compete, the less the rest do.

    A town that was named as one of the trip's `ends` may be only a gateway, so it has to suit the holiday too.
    """
    contrast = CONTRAST + FOR_EACH_GREAT_TOWN * sum(town.standing == 5 for town in towns)
    fame = {
        town: BY_STANDING[town.standing] ** (ON_A_SECOND_TRIP if request.avoid_destinations else contrast)
        for town in towns
    }
    draws = {town: TOP / max(fame.values()) * fame[town] * _fit(town, request) for town in towns}
    least = {town: OF_A_NAMED_TOWN * min(1, _fit(town, request) if town in ends else 1) for town in named}
    draws |= {town: max(draws.get(town, 0), least[town]) for town in named}
    is_for_the_stops = request.language is Language.VI and len({*named} - {*ends}) >= MANY_STOPS
    known = {town for town in ends if town and town.terrain is Terrain.METROPOLIS and is_for_the_stops}
    return {town: draw * (KNOWN_TO_LOCALS if town in known else 1) for town, draw in draws.items()}


def _fit(town: Town, request: TripRequest) -> float:
    month, factor = request.dates[request.days // 2].month, 1.0
    offered = {wish for wish in town.known_for if wish != Interest.BEACH or is_beach_time(town, month)}
    is_for_food = request.stated_interests == (Interest.LOCAL_FOOD,)
    if holidays := request.stated_interests if is_for_food else holidays_of(request):
        # What a town is first known for counts in full, and its last claim for little.
        claims = (1 - town.known_for.index(wish) / 4 for wish in holidays if wish in offered)
        is_all = set(request.stated_interests) <= {*holidays, Interest.NATURE, Interest.PHOTOGRAPHY} and not is_for_food
        least = NOT_FOR_THE_HOLIDAY / (2 if is_all else 1)
        if (town.standing or 0) >= 4 and not request.avoid_destinations:
            least = max(least, min(1, (request.days - FOR_THE_THEME_DAYS) / FOR_THE_CLASSICS_DAYS))
        wants_the_classics = is_for_food or (not is_all and request.days >= FOR_THE_CLASSICS_DAYS)
        least = max(least, FOR_NO_INTEREST * (wants_the_classics and town.standing == 5))
        is_an_aside = is_for_food or (
            request.stated_interests[0] not in holidays and request.days >= FOR_THE_THEME_DAYS
        )
        factor = least + ((FOR_AN_ASIDE if is_an_aside else FOR_THE_HOLIDAY) - least) * max(claims, default=0)
    if request.avoid_destinations and not holidays and not RESORTS.isdisjoint(town.known_for):
        factor *= NOT_FOR_THE_HOLIDAY
    if others := set(request.stated_interests) - set(holidays):
        factor *= FOR_AN_INTEREST if others & offered else FOR_NO_INTEREST
    season = min((loss for kind, loss in IN_A_BAD_SEASON.items() if town.is_in(kind, month)), default=1)
    factor *= (2 + season) / 3 if town.standing == 5 else season  # a first trip goes there in any weather
    is_high = town.terrain is Terrain.MOUNTAIN
    factor *= ON_MOUNTAIN_ROADS if is_high and needs_gentle_days(request) else 1
    factor *= FOR_RIDERS[is_high] if request.travel_mode is TravelMode.MOTORBIKE else 1
    return factor * (1 if town.standing == 5 else chance(town.id, request.variant, *BY_VARIANT))
