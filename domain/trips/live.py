"""Fans a process's one reading of each event out to its subscribers.

Nothing is queued for a subscriber. Each keeps its own place, takes from its trip's few recent updates, and reads
the stored events when it has fallen behind those. So a slow one holds up no one and takes no more memory.
"""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from domain.errors import ErrorCode, LotrinhError, Refusal, Unauthenticated
from domain.trips.access import find_trip, permitted
from domain.trips.callers import Caller
from domain.trips.model import EventKind, Role, Trip
from domain.trips.ports import UnitOfWork
from domain.trips.updates import BATCH, Update, updates_after

log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class _Subscriber:
    caller: Caller
    trip: Trip | None  # as last read for this caller; None once it is deleted
    cleared: int  # the caller's access was checked after this revision was saved, so it may be sent
    ended: LotrinhError | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def clear_up_to(self, revision: int, trip: Trip | None) -> None:
        self.trip = trip
        if revision > self.cleared:
            self.cleared = revision
            self.woken.set()

    def end(self, cause: LotrinhError) -> None:
        self.ended = cause
        self.woken.set()


@dataclass(slots=True)
class _Channel:
    revision: int
    recent: deque[Update] = field(default_factory=lambda: deque(maxlen=BATCH))
    subscribers: set[_Subscriber] = field(default_factory=set)


class LiveTrips:
    def __init__(self, uow: UnitOfWork) -> None:
        self._store = uow
        self._channels: dict[str, _Channel] = {}
        self._stale: set[str] = set()
        self._woken = asyncio.Event()

    async def subscribe(
        self, caller: Caller, trip_id: str, after_revision: int | None
    ) -> AsyncGenerator[tuple[Update, Trip | None]]:
        """Each update with the trip as it now stands, until the trip is deleted or the caller loses it."""
        async with self._store.reading() as repos:
            trip = permitted(await find_trip(repos, caller, trip_id), Role.VIEWER)
        if after_revision is not None and not 0 <= after_revision <= trip.revision:
            raise Refusal(
                ErrorCode.INVALID, "out_of_range", "afterRevision", least=0, most=trip.revision, value=after_revision
            )
        return self._follow(caller, trip, trip.revision - 1 if after_revision is None else after_revision)

    def wake(self, trip_id: str | None = None) -> None:
        """Says that a trip, or without an ID any trip, may have new events or other people on it."""
        self._stale.update(self._channels if trip_id is None else self._channels.keys() & {trip_id})
        if self._stale:
            self._woken.set()

    async def run(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            stale, self._stale = self._stale, set()
            try:
                await self._refresh({id: self._channels[id] for id in stale if id in self._channels})
            except Exception:
                log.warning("Could not read trip events; the next poll tries again", exc_info=True)

    async def _follow(self, caller: Caller, trip: Trip, sent: int) -> AsyncGenerator[tuple[Update, Trip | None]]:
        channel = self._channels.setdefault(trip.id, _Channel(trip.revision - 1))
        subscriber = _Subscriber(caller, trip, cleared=sent)
        channel.subscribers.add(subscriber)
        self.wake(trip.id)
        try:
            while not subscriber.ended:
                if sent >= subscriber.cleared:
                    await subscriber.woken.wait()
                    subscriber.woken.clear()
                    continue
                for update in await self._next_updates(trip.id, channel, sent):
                    if subscriber.ended or update.event.revision > subscriber.cleared:
                        break
                    yield update, subscriber.trip
                    if update.event.kind is EventKind.DELETED:
                        return
                    sent = update.event.revision
            raise subscriber.ended
        finally:
            channel.subscribers.remove(subscriber)
            if not channel.subscribers:
                del self._channels[trip.id]

    async def _next_updates(self, trip_id: str, channel: _Channel, sent: int) -> list[Update]:
        if channel.recent and channel.recent[0].event.revision <= sent + 1:
            return [update for update in channel.recent if update.event.revision > sent]
        async with self._store.reading() as repos:
            events = await repos.events.after({trip_id: sent}, BATCH)
        # The events of a trip that was deleted long ago are gone, but for those in memory.
        return [Update(event) for event in events] or list(channel.recent)

    async def _refresh(self, channels: dict[str, _Channel]) -> None:
        subscribers = [(id, subscriber) for id, channel in channels.items() for subscriber in channel.subscribers]
        if not subscribers:
            return
        callers = {subscriber.caller for _, subscriber in subscribers}
        async with self._store.reading() as repos:
            latest = [channel.recent[-1] for channel in channels.values() if channel.recent]
            updates = await updates_after(repos, {id: channel.revision for id, channel in channels.items()}, latest)
            # Access is read after the events, so nothing that was saved after a revocation is sent.
            trips = await repos.trips.held({caller.id for caller in callers}, channels)
            devices = await repos.people.live_devices({caller.device_id for caller in callers if caller.device_id})
            lost = {id for id, subscriber in subscribers if (subscriber.caller.id, id) not in trips}
            not_deleted = await repos.trips.existing(lost) if lost else set()
        for update in updates:
            channel = channels[update.event.trip_id]
            channel.recent.append(update)
            channel.revision = update.event.revision
        for id, count in Counter(update.event.trip_id for update in updates).items():
            if count == BATCH:  # there may be more
                self.wake(id)
        for id, subscriber in subscribers:
            trip = trips.get((subscriber.caller.id, id))
            if _has_lapsed(subscriber.caller, devices):
                subscriber.end(Unauthenticated("This token was revoked, or has expired."))
            elif not trip and id in not_deleted:
                subscriber.end(Refusal(ErrorCode.FORBIDDEN, "access_ended"))
            else:
                subscriber.clear_up_to(channels[id].revision, trip)


def _has_lapsed(caller: Caller, live_devices: set[str]) -> bool:
    if caller.device_id:
        return caller.device_id not in live_devices
    return caller.expires_at is not None and caller.expires_at <= datetime.now(UTC)
