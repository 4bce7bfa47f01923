from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from db.codec import fingerprint
from db.trips.tables import idempotency_keys as keys
from domain.trips.idempotency import KEY_LIFETIME
from domain.trips.ports import IdempotencyKey, IdempotencyRecord

IS_EXPIRED = keys.c.created_at < func.now() - KEY_LIFETIME


@dataclass(frozen=True)
class SqlIdempotencyRecords:
    connection: AsyncConnection

    async def get(self, key: IdempotencyKey) -> IdempotencyRecord | None:
        query = select(keys.c.fingerprint == fingerprint(*key.inputs), keys.c.trip_id).filter_by(**_primary_key(key))
        return next((IdempotencyRecord(*row) for row in await self.connection.execute(query.where(~IS_EXPIRED))), None)

    async def claim(self, key: IdempotencyKey, trip_id: str) -> IdempotencyRecord | None:
        record = {"fingerprint": fingerprint(*key.inputs), "trip_id": trip_id}
        new = insert(keys).values(_primary_key(key) | record)
        take = new.on_conflict_do_update(
            constraint=keys.primary_key, set_=record | {"created_at": func.now()}, where=IS_EXPIRED
        )
        taken = await self.connection.scalar(take.returning(keys.c.key))
        return None if taken else await self.get(key)


def _primary_key(key: IdempotencyKey) -> dict[str, str]:
    return {"caller_id": key.caller.id, "mutation": key.mutation, "key": key.key}
