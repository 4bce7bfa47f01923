from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from adapters.documents.text import read_text, tidy
from domain.bookings.extraction.contents import DocumentPage
from domain.bookings.extraction.limits import MAX_NESTING, too_large, unreadable
from domain.errors import Refusal


@dataclass(frozen=True, slots=True)
class Mail:
    subject: str
    sent_on: date | None  # of the innermost mail, when it was forwarded
    parts: list[tuple[bytes, str | None]]  # each with its charset

    def under_subject(self, first: list[DocumentPage]) -> list[DocumentPage]:
        """The subject often holds the code."""
        return [replace(page, text=f"{self.subject}\n{page.text}".strip()) for page in first or [DocumentPage("")]]


def opened(content: bytes) -> Mail:
    try:
        message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip())
    except RecursionError:
        raise too_large("mail_too_deep", most=MAX_NESTING) from None
    parts = list(_leaves(message, 0))
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise unreadable("file_damaged")
    sent_on = None
    for each in message.walk():
        with suppress(ValueError, OverflowError):
            sent_on = parsedate_to_datetime(str(each["Date"])).date()
    return Mail(_subject(message), sent_on, parts)


def _leaves(message: Message, depth: int) -> Iterator[tuple[bytes, str | None]]:
    if depth > MAX_NESTING:
        raise too_large("mail_too_deep", most=MAX_NESTING)
    if not message.is_multipart():
        content = message.get_payload(decode=True)
        decoration = message.get_content_maintype() == "image" and message.get_content_disposition() != "attachment"
        if isinstance(content, bytes) and not decoration and "signature" not in message.get_content_subtype():
            yield content, message.get_content_charset()
        return
    parts = [part for part in message.get_payload() if isinstance(part, Message)]
    if message.get_content_subtype() == "alternative" and any(
        p.get_content_type() == "text/html" for p in message.walk()
    ):
        parts = [part for part in parts if part.get_content_type() != "text/plain"]  # the same words, without tables
    for part in parts:
        yield from _leaves(part, depth + 1)


def _subject(message: Message) -> str:
    try:
        pieces = decode_header(message["Subject"] or "")
        subject = "".join(p if isinstance(p, str) else read_text(p, charset) for p, charset in pieces)
    except (HeaderParseError, Refusal):
        return ""
    return " ".join(tidy(subject).split())
