from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from domain.catalog.atlas import Atlas
from domain.catalog.restaurant import MealKind, Restaurant
from domain.catalog.site import Site
from domain.i18n import Notice
from domain.itinerary.plan import Day, Plan
from domain.itinerary.sights import Sights
from domain.itinerary.stops import SiteScore, Stop
from domain.planner.outline.model import DayOutline, TimeBlock
from domain.requests.model import TripRequest
from domain.travel.roads import Roads, Waypoint
from domain.weather.forecast import DayForecast


@dataclass(frozen=True, slots=True)
class Eatery:
    """A restaurant, or with none, a spot where the time for a meal can be kept."""

    waypoint: Waypoint
    restaurant: Restaurant | None = None
    among_restaurants: bool = False  # so the time is kept here only when they are closed or have been tried


@dataclass(frozen=True, slots=True)
class Slot:
    """A stop as the solver placed it. `what` is a site, an eatery, a locked stop, or None for a rest."""

    what: Site | Eatery | Stop | None
    waypoint: Waypoint
    earliest: int
    latest: int  # start
    minutes: int
    meal: MealKind | None = None


@dataclass
class Draft:
    """A plan in the making. Each step reads what the earlier ones left here, and adds its own."""

    request: TripRequest
    atlas: Atlas
    locked: Sequence[Stop] = ()  # stay exactly where they are
    roomy: bool = False  # the second try, after a tight outline proved infeasible
    sites: dict[str, Site] = field(default_factory=dict)  # of the destinations, and of the must-visits' towns
    sights: Sights = field(default_factory=Sights)
    restaurants: Sequence[Restaurant] = ()
    outline: list[DayOutline] = field(default_factory=list)
    pools: dict[TimeBlock, list[Site]] = field(default_factory=dict)
    eateries: dict[TimeBlock, list[Eatery]] = field(default_factory=dict)
    roads: Roads = field(init=False)
    forecasts: dict[tuple[str, date], DayForecast] = field(default_factory=dict)
    scores: dict[tuple[str, Waypoint], SiteScore] = field(default_factory=dict)  # from each base, in perfect weather
    standings: dict[str, float] = field(default_factory=dict)
    routes: dict[TimeBlock, list[Slot]] = field(default_factory=dict)
    prize: float = 0.0
    paths: dict[tuple[Waypoint, Waypoint], tuple[tuple[float, float], ...]] = field(default_factory=dict)
    days: list[Day] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    plan: Plan = field(init=False)

    @property
    def blocks(self) -> list[TimeBlock]:
        return [block for day in self.outline for block in day.blocks]

    @property
    def pool(self) -> list[Site]:
        return list({site.id: site for sites in self.pools.values() for site in sites}.values())

    @property
    def currency(self) -> str:
        return self.atlas.destinations[self.request.destination_ids[0]].base.currency

    def waypoint_of(self, site: Site) -> Waypoint:
        return Waypoint.of_site(site, self.atlas.towns[site.town_id])
