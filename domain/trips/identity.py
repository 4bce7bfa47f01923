"""Guests and their devices, accounts, and telling who sent a token."""

from datetime import UTC, datetime

from domain.errors import ErrorCode, Refusal, Unauthenticated
from domain.ids import new_id
from domain.text.names import optional_name
from domain.trips.callers import DEVICE_PREFIX, SHARE_PREFIX, Caller, Device, digest, new_token
from domain.trips.ports import IdentityProvider, Repositories, UnitOfWork
from domain.trips.quotas import MOST_DEVICES, check_quota


async def identify(uow: UnitOfWork, provider: IdentityProvider | None, token: str) -> Caller:
    if token.startswith(DEVICE_PREFIX):
        async with uow.reading() as repos:
            if device := await repos.people.device_with(digest(token)):
                return Caller(id=device.user_id, device_id=device.id)
    elif token.startswith(SHARE_PREFIX):
        async with uow.reading() as repos:
            if share := await repos.shares.live_with(digest(token)):
                return Caller(id=share.id, is_person=False, name=share.name)
    elif provider:
        account = await provider.verify(token)
        async with uow.reading() as repos:
            return Caller(id=await repos.people.user_of(account), name=account.name, expires_at=account.expires_at)
    raise Unauthenticated("This token is unknown, revoked or expired.")


async def create_guest(uow: UnitOfWork) -> str:
    async with uow.transaction() as repos:
        _, token = await add_guest(repos)
    return token


async def add_guest(repos: Repositories) -> tuple[Caller, str]:
    device, token = _new_device(new_id("user"), None)
    await repos.people.add_guest(device, digest(token))
    return Caller(id=device.user_id, device_id=device.id), token


async def create_device_token(uow: UnitOfWork, caller: Caller, name: str | None) -> tuple[Device, str]:
    user_id = caller.person_id()
    if not caller.device_id:  # such a token would outlive the provider's say over the account
        raise Refusal(ErrorCode.FORBIDDEN, "account_signs_in")
    device, token = _new_device(user_id, optional_name(name, "name"))
    async with uow.transaction() as repos:
        count = len(await repos.people.devices_of(user_id)) + 1
        check_quota(count, MOST_DEVICES, "device_quota")
        await repos.people.add_device(device, digest(token))
    return device, token


async def revoke_device_token(uow: UnitOfWork, caller: Caller, device_id: str) -> None:
    async with uow.transaction() as repos:
        devices = {device.id: device for device in await repos.people.devices_of(caller.person_id(), lock=True)}
        if device_id not in devices:
            raise Refusal(ErrorCode.NOT_FOUND, "device_not_found", "deviceId")
        if len(devices) == 1:
            raise Refusal(ErrorCode.INVALID, "last_device", "deviceId")
        await repos.people.remove_device(devices[device_id])


async def claim_guest_trips(uow: UnitOfWork, caller: Caller, guest_token: str) -> int:
    """Moves all that is a guest's to the caller. The guest's tokens gain nothing, and open those trips no more."""
    user_id = caller.person_id()
    async with uow.transaction() as repos:
        guest = await repos.people.device_with(digest(guest_token.strip()))
        if not guest:
            raise Refusal(ErrorCode.NOT_FOUND, "guest_not_found", "guestToken")
        if guest.user_id == user_id:
            return 0
        await repos.people.hand_over_writings(guest.user_id, user_id)
        await repos.feeds.hand_over(guest.user_id, user_id)
        return await repos.trips.hand_over(guest.user_id, user_id)


def _new_device(user_id: str, name: str | None) -> tuple[Device, str]:
    device = Device(id=new_id("device"), user_id=user_id, name=name, created_at=datetime.now(UTC))
    return device, new_token(DEVICE_PREFIX)
