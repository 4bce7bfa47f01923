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
        message = "An idempotency key belongs to its caller, so it needs a token. `createGuest` gives one."
        raise Refusal(ErrorCode.INVALID, message, _FIELD)
    if not checked_text(key, _FIELD).strip():
        raise Refusal(ErrorCode.INVALID, "An idempotency key cannot be blank. Send a random one, or none.", _FIELD)
    return IdempotencyKey(caller, mutation, key, inputs)


async def find_earlier_result(uow: UnitOfWork, attempt: IdempotencyKey | None) -> Trip | None:
    """A look ahead of slow work. Only `claim` settles a race."""
    if not attempt:
        return None
    async with uow.reading() as repos:
        receipt = await repos.idempotency_records.get(attempt)
        return await _first_result(repos, attempt, receipt) if receipt else None


async def claim(repos: Repositories, attempt: IdempotencyKey | None, trip_id: str) -> Trip | None:
    """Takes the key for this transaction's change to a trip. If an earlier call has it, gives that call's trip."""
    if not attempt:
        return None
    earlier = await repos.idempotency_records.claim(attempt, trip_id)
    return await _first_result(repos, attempt, earlier) if earlier else None


async def _first_result(repos: Repositories, attempt: IdempotencyKey, receipt: IdempotencyRecord) -> Trip:
    if not receipt.has_same_inputs:
        message = "This idempotency key was used with different input in the last 24 hours. Send a new key."
        raise Refusal(ErrorCode.INVALID, message, _FIELD)
    if trip := await find_trip(repos, attempt.caller, receipt.trip_id):
        return trip
    message = "The first call with this idempotency key succeeded, but its trip is deleted or no longer yours."
    raise Refusal(ErrorCode.NOT_FOUND, message, _FIELD)
