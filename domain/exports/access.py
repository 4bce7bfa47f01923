"""From a link or a feed's token to the export that it opens, if its maker still holds the trip."""

from dataclasses import replace

from domain.catalog.ports import Catalog
from domain.exports.links import ExportLink, dead_link
from domain.exports.model import TripExport, left_out_names
from domain.i18n import Language
from domain.trips.access import find_trip, visible_to
from domain.trips.callers import Caller, digest
from domain.trips.history import plan_of
from domain.trips.model import Role, Trip
from domain.trips.ports import Repositories, UnitOfWork


async def open_link(uow: UnitOfWork, catalog: Catalog, link: ExportLink) -> TripExport:
    async with uow.reading() as repos:
        trip = await find_trip(repos, Caller(id=link.caller_id), link.trip_id)
        if not trip or (link.device_id and not await repos.people.live_devices([link.device_id])):
            raise dead_link()
        export = await _load_export(repos, trip, link.version, link.language)
    return replace(export, site_names=await left_out_names(catalog, export.plan))


async def open_feed(uow: UnitOfWork, token: str) -> TripExport:
    async with uow.reading() as repos:
        feed = await repos.feeds.with_token(digest(token))
        trip = await find_trip(repos, Caller(id=feed.holder_id), feed.trip_id) if feed else None
        if not trip:
            raise dead_link()
        return await _load_export(repos, replace(trip, role=Role.VIEWER), trip.version, None)


async def _load_export(repos: Repositories, trip: Trip, version: int, language: Language | None) -> TripExport:
    plan = visible_to(trip.role, await plan_of(repos, trip, version))
    return TripExport(
        trip_id=trip.id,
        title=trip.title,
        version=version,
        changed_at=trip.updated_at,
        plan=plan,
        language=language or plan.language,
    )
