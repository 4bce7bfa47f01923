"""Who is asking, and the tokens that say so."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime

from domain.errors import ErrorCode, Refusal
from domain.trips.model import Role

DEVICE_PREFIX = "ltd_"
SHARE_PREFIX = "lts_"


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    id: str  # a person's, or a share's
    is_person: bool = True
    name: str | None = None
    device_id: str | None = None  # a guest's
    expires_at: datetime | None = None  # an account's, from its JWT

    def person_id(self) -> str:
        """For whatever lies outside one trip, which a share cannot touch."""
        if not self.is_person:
            raise Refusal(ErrorCode.FORBIDDEN, "share_is_not_a_person")
        return self.id


@dataclass(frozen=True, slots=True)
class Account:
    """Whom the identity provider vouches for."""

    issuer: str
    subject: str
    name: str | None
    expires_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Device:
    id: str
    user_id: str
    name: str | None
    created_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Share:
    id: str
    trip_id: str
    role: Role
    name: str | None
    created_at: datetime
    expires_at: datetime | None


def new_token(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def digest(token: str) -> bytes:
    """What is stored in a token's place. A token is 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).digest()
