"""Giving an uploaded file back. A link names who asked, and holds no rights: those are read when it is used."""

from datetime import UTC, datetime

import jwt

from domain.bookings.documents import own_document
from domain.bookings.model import Document
from domain.bookings.ports import BookingUnitOfWork
from domain.exports.links import LIFETIME, dead_link
from domain.trips.callers import Caller


def download_url(origin: str, document: Document, caller: Caller, key: bytes) -> str:
    expires = min(filter(None, (datetime.now(UTC) + LIFETIME, caller.expires_at)))
    claims = {"aud": document.id, "sub": caller.id, "device": caller.device_id, "exp": expires}
    return f"{origin}/documents/{document.id}?ticket={jwt.encode(claims, key, 'HS256')}"


def ticket_holder(ticket: str, document_id: str, key: bytes) -> Caller:
    try:
        claims = jwt.decode(ticket, key, ["HS256"], audience=document_id, options={"require": ["exp", "aud"]})
    except jwt.InvalidTokenError:
        raise dead_link() from None
    return Caller(id=claims["sub"], device_id=claims["device"])


async def original(uow: BookingUnitOfWork, caller: Caller, document_id: str) -> tuple[Document, bytes]:
    async with uow.reading() as repos:
        document = await own_document(repos, caller, document_id)
        is_revoked = caller.device_id and not await repos.people.live_devices([caller.device_id])
        if is_revoked or not (content := await repos.documents.content(document)):
            raise dead_link()
    return document, content
