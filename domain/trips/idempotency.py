"""Idempotency keys: a retry gives the first call's trip, and saves nothing."""

from datetime import timedelta

from domain.errors import ErrorCode, Refusal
from domain.text.names import checked_text
from domain.trips.access import find_trip
from domain.trips.callers import Caller
from domain.trips.model import Trip
from domain.trips.ports import IdempotencyKey, IdempotencyRecord, Repositories, UnitOfWork

KEY_LIFETIME = timedelta(hours=24)
_FIELD = "idempotencyKey"


def key_for(mutation: str, caller: Caller | None, key: str | None, *inputs: object) -> IdempotencyKey | None:
    """None without a key. The inputs are plain values, or dataclasses that have stored names."""
    if key is None:
        return None
    if not caller:
        raise Refusal(ErrorCode.INVALID, "retry_key_needs_caller", _FIELD)
    if not checked_text(key, _FIELD).strip():
        raise Refusal(ErrorCode.INVALID, "blank", _FIELD)
    return IdempotencyKey(caller, mutation, key, inputs)


async def find_earlier_result(uow: UnitOfWork, key: IdempotencyKey | None) -> Trip | None:
    """A look ahead of slow work. Only `claim` settles a race."""
    if not key:
        return None
    async with uow.reading() as repos:
        record = await repos.idempotency_records.get(key)
        return await _first_result(repos, key, record) if record else None


async def claim(repos: Repositories, key: IdempotencyKey | None, trip_id: str) -> Trip | None:
    """Takes the key for this transaction's change to a trip. If an earlier call has it, gives that call's trip."""
    if not key:
        return None
    earlier = await repos.idempotency_records.claim(key, trip_id)
    return await _first_result(repos, key, earlier) if earlier else None


def reused_key() -> Refusal:
    return Refusal(ErrorCode.INVALID, "retry_key_reused", _FIELD)


async def _first_result(repos: Repositories, key: IdempotencyKey, record: IdempotencyRecord) -> Trip:
    if not record.has_same_inputs:
        raise reused_key()
    if trip := await find_trip(repos, key.caller, record.trip_id):
        return trip
    raise Refusal(ErrorCode.NOT_FOUND, "retried_trip_gone", _FIELD)
