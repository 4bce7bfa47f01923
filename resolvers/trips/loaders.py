"""One caller's reads for one result: batched, cached, and stripped of what the caller's role may not see."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from strawberry.dataloader import DataLoader

from domain.errors import Unauthenticated
from domain.exports.feeds import feeds_of
from domain.exports.links import ExportLink, signed_url
from domain.exports.model import ExportFormat
from domain.i18n import Language
from domain.ids import is_id
from domain.itinerary.diff import Change, diff
from domain.itinerary.plan import Plan
from domain.pagination import Page, PageRequest, page_of_numbers
from domain.trips.access import no_such_trip, visible_to
from domain.trips.callers import Caller, Device, Share
from domain.trips.cursors import page_among
from domain.trips.history import checked_version
from domain.trips.identity import identify
from domain.trips.model import Itinerary, Trip, VersionKey
from domain.trips.ports import Feed
from domain.trips.proposals.model import Proposal, ProposalStatus
from resolvers.guards.meter import Meter
from resolvers.trips.services import TripServices
from resolvers.trips.versions import load_cached

SHORT_PLAN = 60_000  # bytes, about four days


class TripLoaders:
    def __init__(self, services: TripServices, authorization: str | None, origin: str, meter: Meter) -> None:
        self.services = services
        self._store = services.uow
        self.origin = origin
        self._meter = meter
        self._charged: set[object] = set()
        self._authorization = (authorization or "").strip()
        self._guest_tokens: dict[str, str] = {}  # by trip
        self._shown: dict[tuple[Trip, int], tuple[Plan, asyncio.Future[Plan]]] = {}  # by the plan's identity
        self._callers = DataLoader(self._load_callers)
        self._trips = DataLoader(self._load_trips)
        self._itineraries = DataLoader(self._load_itineraries)
        self._plans = DataLoader(self._load_plans)
        self._headings = DataLoader(partial(self._load_plans, with_days=False))
        self._shares = DataLoader(self._load_shares)
        self._feeds = DataLoader(self._load_feeds)
        self._proposals = DataLoader(self._load_proposals)
        self._trips_proposals = DataLoader(self._load_trips_proposals)
        self._proposed_plans = DataLoader(self._load_proposed_plans)

    async def caller(self) -> Caller | None:
        """None without a token. A wrong one raises `Unauthenticated`."""
        return await self._callers.load(_token_in(self._authorization)) if self._authorization else None

    async def signed_in(self) -> Caller:
        if caller := await self.caller():
            return caller
        raise Unauthenticated("This needs a token, sent as `Authorization: Bearer …`. `createGuest` gives one.")

    async def user_id(self) -> str:
        """The signed-in person's ID. A share is refused as FORBIDDEN."""
        return (await self.signed_in()).person_id()

    def welcome(self, guest_token: str, trip: Trip) -> None:
        """The rest of this result reads a trip as the guest who was just made to own it."""
        self._guest_tokens[trip.id] = guest_token

    async def _holder_of(self, trip: Trip) -> Caller:
        token = self._guest_tokens.get(trip.id)
        return await (self._callers.load(token) if token else self.signed_in())

    def remember(self, key: VersionKey, plan: Plan | None, itinerary: Itinerary | None = None) -> None:
        """Spares reading a version that is at hand."""
        if plan:
            self._plans.prime(key, plan)
        if itinerary:
            self._itineraries.prime(key, itinerary)

    def drop_plans(self) -> None:
        """Loaders refer to each other, so they would hold their plans until a garbage collection."""
        for loader in (self._plans, self._headings, self._proposed_plans):
            loader.clear_all()
        self._shown.clear()

    async def trip(self, id: str) -> Trip | None:
        return await self._trips.load(id) if await self.caller() and is_id("trip", id) else None

    async def trips_of(self, caller: Caller, request: PageRequest) -> Page[Trip]:
        async with self._store.reading() as repos:
            return await repos.trips.page(caller, request)

    async def devices_of(self, caller: Caller, request: PageRequest) -> Page[Device]:
        async with self._store.reading() as repos:
            return page_among(await repos.people.devices_of(caller.id), request, "device")

    async def itinerary(self, trip: Trip, version: int) -> Itinerary | None:
        if not 1 <= version <= trip.version:
            return None
        found = await load_cached(self.services.recent.itineraries, self._itineraries, trip, version)
        return visible_to(trip, found) if found else None

    async def history(self, trip: Trip, request: PageRequest) -> Page[Itinerary]:
        page = page_of_numbers(trip.version, request)
        found = await self._itineraries.load_many([(trip.id, version) for version in page.items])
        if not all(found):
            raise no_such_trip()  # deleted since it was read
        items = [visible_to(trip, itinerary) for itinerary in found if itinerary]
        return Page(items, page.cursors, page.has_next, page.has_previous, page.total)

    async def plan(self, trip: Trip, version: int, *, with_days: bool = True) -> Plan:
        """A list of a long trip's versions is far quicker without their days, and a short one is read whole."""
        recent, key = self.services.recent, (trip.id, version)
        plan = None
        if itinerary := await load_cached(recent.itineraries, self._itineraries, trip, version):
            if with_days or itinerary.size <= SHORT_PLAN:
                await self._charge(key, itinerary.size)
                plan = await load_cached(recent.plans, self._plans, trip, version)
            else:
                await self._charge((*key, "heading"), itinerary.size // 20)
                plan = await self._headings.load(key)
        if not plan:
            raise no_such_trip()  # deleted since it was read
        return await self._visible(trip, plan)

    async def _charge(self, key: object, size: int) -> None:
        """Once for each plan, remembered or not, so that a query costs the same each time."""
        is_new = key not in self._charged
        self._charged.add(key)
        await self._meter.charge(size * is_new)

    async def changes(self, trip: Trip, since_version: int | None, version: int) -> Sequence[Change]:
        since = version - 1 if since_version is None else checked_version(trip, since_version, "sinceVersion")
        if not since:
            return await _diff(None, await self.plan(trip, version))
        before, after = await asyncio.gather(self.plan(trip, since), self.plan(trip, version))
        return await _diff(before, after)

    async def shares(self, trip: Trip, request: PageRequest) -> Page[Share] | None:
        shares = visible_to(trip, await self._shares.load(trip.id))
        return None if shares is None else page_among(shares, request, "share")

    async def trip_of_proposal(self, id: str) -> Trip | None:
        found = await self._proposals.load(id) if await self.caller() and is_id("proposal", id) else None
        return await self.trip(found.trip_id) if found else None

    async def proposal(self, trip: Trip, id: str) -> Proposal | None:
        found = await self._proposals.load(id)
        return visible_to(trip, found.as_of(trip)) if found and found.trip_id == trip.id else None

    async def proposals(
        self, trip: Trip, statuses: Collection[ProposalStatus] | None, request: PageRequest
    ) -> Page[Proposal]:
        found = (visible_to(trip, one.as_of(trip)) for one in await self._trips_proposals.load(trip.id))
        return page_among((one for one in found if not statuses or one.status in statuses), request, "proposal")

    async def proposed_plan(self, trip: Trip, proposal_id: str) -> Plan:
        if proposal := await self._proposals.load(proposal_id):
            await self._charge(proposal_id, proposal.size)
        if plan := await self._proposed_plans.load(proposal_id):
            return await self._visible(trip, plan)
        raise no_such_trip()  # deleted since it was read

    async def proposed_changes(self, trip: Trip, proposal_id: str, base_version: int) -> Sequence[Change]:
        before, after = await asyncio.gather(self.plan(trip, base_version), self.proposed_plan(trip, proposal_id))
        return await _diff(before, after)

    async def export_url(self, trip: Trip, format: ExportFormat, version: int, language: Language | None) -> str:
        caller = await self._holder_of(trip)
        link = ExportLink(trip.id, version, format, language, caller.id, caller.device_id)
        return signed_url(self.origin, link, self.services.signing_key, caller.expires_at)

    async def feeds(self, trip: Trip, request: PageRequest) -> Page[Feed]:
        feeds = feeds_of(await self._holder_of(trip), trip, await self._feeds.load(trip.id))
        return page_among(feeds, request, "feed")

    async def _visible(self, trip: Trip, plan: Plan) -> Plan:
        """Looking for codes takes a walk through the plan, so it is done once for all the fields, and in a thread."""
        if not trip.hidden_codes:
            return visible_to(trip, plan)
        if (key := (trip, id(plan))) not in self._shown:
            self._shown[key] = plan, asyncio.ensure_future(asyncio.to_thread(visible_to, trip, plan))
        return await asyncio.shield(self._shown[key][1])

    async def _load_feeds(self, trip_ids: list[str]) -> list[list[Feed]]:
        async with self._store.reading() as repos:
            feeds = await repos.feeds.of_trips(trip_ids)
        return [[feed for feed in feeds if feed.trip_id == id] for id in trip_ids]

    async def _load_callers(self, tokens: list[str]) -> list[Caller]:
        return [await identify(self._store, self.services.identity_provider, token) for token in tokens]

    async def _load_trips(self, ids: list[str]) -> list[Trip | None]:
        caller = await self.signed_in()
        async with self._store.reading() as repos:
            found = await repos.trips.held([caller.id], ids)
        return [found.get((caller.id, id)) for id in ids]

    async def _load_itineraries(self, keys: list[VersionKey]) -> list[Itinerary | None]:
        async with self._store.reading() as repos:
            return list(map((await repos.itineraries.get(keys)).get, keys))

    async def _load_plans(self, keys: list[VersionKey], *, with_days: bool = True) -> list[Plan | None]:
        async with self._store.reading() as repos:
            return list(map((await repos.itineraries.plans(keys, with_days=with_days)).get, keys))

    async def _load_shares(self, trip_ids: list[str]) -> list[list[Share]]:
        by_trip = defaultdict(list)
        async with self._store.reading() as repos:
            for share in await repos.shares.of_trips(trip_ids):
                by_trip[share.trip_id].append(share)
        return [by_trip[id] for id in trip_ids]

    async def _load_proposals(self, ids: list[str]) -> list[Proposal | None]:
        async with self._store.reading() as repos:
            return list(map((await repos.proposals.get(ids)).get, ids))

    async def _load_trips_proposals(self, trip_ids: list[str]) -> list[list[Proposal]]:
        by_trip = defaultdict(list)
        async with self._store.reading() as repos:
            for proposal in await repos.proposals.of_trips(trip_ids):
                by_trip[proposal.trip_id].append(proposal)
                self._proposals.prime(proposal.id, proposal)
        return [by_trip[id] for id in trip_ids]

    async def _load_proposed_plans(self, ids: list[str]) -> list[Plan | None]:
        async with self._store.reading() as repos:
            return list(map((await repos.proposals.plans(ids)).get, ids))


async def _diff(before: Plan | None, after: Plan) -> Sequence[Change]:
    return await asyncio.to_thread(diff, before.days if before else (), after.days)


def _token_in(authorization: str) -> str:
    match authorization.split():
        case [scheme, token] if scheme.lower() == "bearer":
            return token
        case [token] if token.lower() != "bearer":
            return token
    raise Unauthenticated("Send the token as `Authorization: Bearer TOKEN`.")
