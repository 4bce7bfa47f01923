"""A signed, short-lived URL for one file. It names who asked, and holds no rights: those are read when it is used."""

from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta

import jwt

from domain.errors import ErrorCode, Refusal
from domain.exports.model import ExportFormat
from domain.i18n import Language

LIFETIME = timedelta(minutes=15)
_CLAIMS = ("trip_id", "version", "format", "language", "caller_id", "device_id")  # in the order of the fields


@dataclass(frozen=True, slots=True)
class ExportLink:
    trip_id: str
    version: int
    format: ExportFormat
    language: Language | None
    caller_id: str
    device_id: str | None


def signed_url(origin: str, link: ExportLink, key: bytes, not_after: datetime | None = None) -> str:
    expires = min(filter(None, (datetime.now(UTC) + LIFETIME, not_after)))
    claims = dict(zip(_CLAIMS, astuple(link), strict=True))
    return f"{origin}/exports/{jwt.encode(claims | {'exp': expires}, key, 'HS256')}"


def verify_ticket(ticket: str, key: bytes) -> ExportLink:
    try:
        claims = jwt.decode(ticket, key, ["HS256"], options={"require": ["exp"]})
    except jwt.InvalidTokenError:
        raise dead_link() from None
    claims.update(format=ExportFormat(claims["format"]), language=claims["language"] and Language(claims["language"]))
    return ExportLink(*(claims[name] for name in _CLAIMS))


def dead_link() -> Refusal:
    """The same whatever the cause, so that it tells nothing of the trip."""
    return Refusal(ErrorCode.NOT_FOUND, "link_expired")
