"""Checks an OpenID Connect provider's JWTs against the keys that it publishes."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import httpx
import jwt

from adapters.outside.breaker import CircuitBreaker
from adapters.outside.errors import Busy
from adapters.outside.retries import RetryPolicy
from adapters.outside.watch import note
from domain.errors import LotrinhError, Unauthenticated
from domain.text.names import LONGEST_NAME
from domain.trips.callers import Account

ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
KEYS_FRESH_SECONDS = 300
COOLDOWN_SECONDS = 10  # after a failure or an unknown key, so that bad tokens cannot flood the provider
CLOCK_SKEW_SECONDS = 30
NAME = "Identity provider"
POLICY = RetryPolicy(seconds=math.inf, attempts=2, backoff_seconds=0.1)  # the client has the timeout

Key = dict[str, Any]  # a JWK

log = logging.getLogger(__name__)


class OidcProvider:
    def __init__(
        self, client: httpx.AsyncClient, issuer: str, audience: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._client = client
        self._issuer = issuer
        self._audience = audience
        self._clock = clock
        self._keys: list[Key] | None = None
        self._fresh_until = float("-inf")
        self._breaker = CircuitBreaker(COOLDOWN_SECONDS, clock=clock)
        self._fetching = asyncio.Lock()
        note(NAME, "untried")

    async def verify(self, token: str) -> Account:
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") not in ALGORITHMS:
                raise Unauthenticated(f"This JWT is refused: it must be signed by one of {', '.join(ALGORITHMS)}.")
            claims = jwt.decode(
                token,
                jwt.PyJWK(await self._key(header.get("kid"), header["alg"]), header["alg"]),
                algorithms=ALGORITHMS,
                issuer=self._issuer,
                audience=self._audience,
                leeway=CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "iss", "aud", "sub"]},
            )
            expires_at = datetime.fromtimestamp(int(claims["exp"]), UTC)
        except (jwt.PyJWTError, ValueError, OverflowError) as error:
            raise Unauthenticated(f"This token is neither ours nor a valid JWT: {str(error).rstrip('.')}.") from None
        if expires_at <= datetime.now(UTC):  # the leeway is for a token's start, not its end
            raise Unauthenticated("This JWT has expired.")
        if not claims["sub"] or not claims["sub"].isprintable() or len(claims["sub"]) > 255:
            raise Unauthenticated("This JWT is refused: its `sub` must be 1 to 255 printable characters.")
        name = claims.get("name")
        name = name[:LONGEST_NAME] if isinstance(name, str) and name.isprintable() else None
        return Account(self._issuer, claims["sub"], name, expires_at)

    async def _key(self, key_id: str | None, algorithm: str) -> Key:
        if self._is_due(key_id):
            async with self._fetching:
                if self._is_due(key_id):
                    await self._refetch()
        if self._keys is None:
            raise LotrinhError("The identity provider cannot be reached, so this token cannot be checked. Try again.")
        for key in self._keys_named(key_id):
            if key.get("alg", algorithm) == algorithm:
                return key
        raise Unauthenticated("This JWT is signed with a key that its issuer does not publish.")

    def _keys_named(self, key_id: str | None) -> list[Key]:
        return [key for key in self._keys or () if key_id is None or key.get("kid") == key_id]

    def _is_due(self, key_id: str | None) -> bool:
        return not self._breaker.is_open and (self._clock() >= self._fresh_until or not self._keys_named(key_id))

    async def _refetch(self) -> None:
        """While the provider is down, the keys that we have stay in use."""
        was_fresh = self._clock() < self._fresh_until
        try:
            discovery = await self._get(f"{self._issuer.rstrip('/')}/.well-known/openid-configuration")
            published = (await self._get(discovery["jwks_uri"]))["keys"]
            self._keys = [key for key in published if key.get("use", "sig") == "sig" and key.get("kty") != "oct"]
        except (Busy, httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
            log.warning("Could not fetch the identity provider's keys: %r", error)
            self._breaker.record_failure()
            note(NAME, "down")
            return
        note(NAME, "up")
        self._fresh_until = self._clock() + KEYS_FRESH_SECONDS
        if was_fresh:  # so a token named an unknown key
            self._breaker.record_failure()

    async def _get(self, url: str) -> Any:
        async def attempt() -> Any:
            try:
                response = await self._client.get(url)
            except httpx.TransportError as error:
                raise Busy(repr(error)) from None
            if response.is_server_error:
                raise Busy(f"HTTP {response.status_code}")
            return response.raise_for_status().json()

        return await POLICY.run(attempt)
