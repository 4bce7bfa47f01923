from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from db.assistant.tables import conversations
from db.reviews.tables import reviews
from db.trips.arrays import one_of
from db.trips.listener import ANY_TRIP, notify
from db.trips.tables import devices, users
from domain.ids import new_id
from domain.trips.callers import Account, Device

_DEVICES = select(devices.c.id, devices.c.user_id, devices.c.name, devices.c.created_at)
_DEVICE_WITH = _DEVICES.where(devices.c.token_digest == bindparam("digest"))


@dataclass(frozen=True)
class SqlPeople:
    connection: AsyncConnection

    async def add_guest(self, device: Device, token_digest: bytes) -> None:
        await self.connection.execute(users.insert(), {"id": device.user_id})
        await self.add_device(device, token_digest)

    async def add_device(self, device: Device, token_digest: bytes) -> None:
        await self.connection.execute(devices.insert(), asdict(device) | {"token_digest": token_digest})

    async def device_with(self, token_digest: bytes) -> Device | None:
        rows = await self.connection.execute(_DEVICE_WITH, {"digest": token_digest})
        return next((Device(**row) for row in rows.mappings()), None)

    async def devices_of(self, user_id: str, *, lock: bool = False) -> Sequence[Device]:
        query = _DEVICES.where(devices.c.user_id == user_id).order_by(devices.c.id)
        rows = await self.connection.execute(query.with_for_update() if lock else query)
        return [Device(**row) for row in rows.mappings()]

    async def live_devices(self, ids: Collection[str]) -> set[str]:
        return set(await self.connection.scalars(select(devices.c.id).where(one_of(devices.c.id, ids))))

    async def remove_device(self, device: Device) -> None:
        await self.connection.execute(delete(devices).where(devices.c.id == device.id).returning(notify(ANY_TRIP)))

    async def user_of(self, account: Account) -> str:
        known = select(users.c.id).where(users.c.issuer == account.issuer, users.c.subject == account.subject)
        if user_id := await self.connection.scalar(known):
            return str(user_id)
        new = insert(users).values(id=new_id("user"), issuer=account.issuer, subject=account.subject)
        await self.connection.execute(new.on_conflict_do_nothing())
        return str(await self.connection.scalar(known))

    async def hand_over_writings(self, from_user_id: str, to_user_id: str) -> None:
        held = update(conversations).where(conversations.c.caller_id == from_user_id)
        await self.connection.execute(held.values(caller_id=to_user_id))
        taken = await self.connection.execute(
            delete(reviews).where(reviews.c.user_id == from_user_id).returning(reviews)
        )
        new = insert(reviews)
        ours, theirs = (func.coalesce(row.edited_at, row.created_at) for row in (reviews.c, new.excluded))
        put = new.on_conflict_do_update(
            index_elements=["user_id", "site_id"], set_=dict(new.excluded.items()), where=theirs > ours
        )
        if rows := [{**row, "user_id": to_user_id} for row in taken.mappings()]:
            await self.connection.execute(put, rows)
