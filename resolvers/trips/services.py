from dataclasses import dataclass, field

from domain.planner.planner import Planner
from domain.trips.live import LiveTrips
from domain.trips.ports import IdentityProvider, UnitOfWork
from domain.trips.progress import Progress
from resolvers.trips.versions import RecentVersions


@dataclass(frozen=True)
class TripServices:
    uow: UnitOfWork
    planner: Planner
    live: LiveTrips
    progress: Progress
    identity_provider: IdentityProvider | None
    signing_key: bytes = field(repr=False)
    recent: RecentVersions = field(default_factory=RecentVersions)
