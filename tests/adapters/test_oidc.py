import asyncio
import time
from types import SimpleNamespace

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from adapters.oidc import COOLDOWN_SECONDS, KEYS_FRESH_SECONDS, OidcProvider
from domain.errors import LotrinhError, Unauthenticated
from tests.stand_ins.identity_provider import AUDIENCE, IdentityProvider


@pytest.fixture
def provider(stand_in):
    return IdentityProvider(stand_in)


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
async def verify(provider, clock):
    async with httpx.AsyncClient(trust_env=False) as client:
        yield OidcProvider(client, provider.issuer, AUDIENCE, lambda: clock.now).verify


async def test_many_tokens_are_checked_with_one_fetch(provider, verify):
    provider.rotate(rsa.generate_private_key(65537, 2048), "RS256")
    token = provider.token(name="Lan Nguyễn", aud=["other", AUDIENCE])
    accounts = await asyncio.gather(*(verify(token) for _ in range(10)))
    assert {(account.subject, account.name) for account in accounts} == {("lan", "Lan Nguyễn")}
    assert provider.fetches == 1


async def test_a_token_that_is_wrong_in_any_way_is_refused(provider, verify):
    now = int(time.time())
    claims = jwt.decode(provider.token(), options={"verify_signature": False})
    for token in [
        provider.token(iss=provider.issuer.rstrip("/")),
        provider.token(aud="another-app"),
        provider.token(exp=now - 5),
        provider.token(exp=now - 3600),
        provider.token(exp=None),
        provider.token(exp=10**20),
        provider.token(nbf=now + 3600),
        provider.token(sub=None),
        provider.token(sub="a\0"),
        provider.token(signed_with=ec.generate_private_key(ec.SECP256R1())),
        jwt.encode(claims, None, "none", {"kid": provider.key_id}),
        jwt.encode(claims, "s" * 32, "HS256", {"kid": provider.key_id}),
        jwt.encode(claims, rsa.generate_private_key(65537, 2048), "RS256", {"kid": provider.key_id}),
        "undefined",
        "ế.ế.ế",
    ]:
        with pytest.raises(Unauthenticated):
            await verify(token)


async def test_a_new_key_works_at_once_and_a_withdrawn_one_stops(provider, verify, clock):
    old = provider.token()
    await verify(old)
    provider.rotate()
    assert (await verify(provider.token())).subject == (await verify(old)).subject

    del provider.keys[jwt.get_unverified_header(old)["kid"]]
    clock.now += KEYS_FRESH_SECONDS
    with pytest.raises(Unauthenticated, match="does not publish"):
        await verify(old)


async def test_unknown_keys_cannot_flood_the_provider(provider, verify):
    await verify(provider.token())
    for _ in range(10):
        provider.rotate()
        token = provider.token()
        del provider.keys[provider.key_id]
        with pytest.raises(Unauthenticated):
            await verify(token)
    assert provider.fetches == 2


@pytest.mark.parametrize("status", [200, 503])
async def test_an_outage_is_no_wrong_token_and_known_keys_outlast_it(provider, verify, clock, status):
    provider.failing_with = status
    with pytest.raises(LotrinhError, match="cannot be reached") as raised:
        await verify(provider.token())
    assert not isinstance(raised.value, Unauthenticated)

    provider.failing_with = None
    clock.now += COOLDOWN_SECONDS
    await verify(provider.token())
    provider.failing_with = status
    clock.now += KEYS_FRESH_SECONDS
    assert (await verify(provider.token())).subject == "lan"
