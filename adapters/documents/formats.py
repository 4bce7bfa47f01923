"""Tells a file's type from its content. Each format's library is loaded only for a file that needs it."""

import re

from adapters.documents.text import read_text, tidy
from domain.bookings.extraction import notices
from domain.bookings.extraction.contents import DocumentContents, DocumentPage
from domain.bookings.extraction.limits import MAX_CHARACTERS, MAX_NESTING, MAX_PAGES, too_large, unreadable
from domain.bookings.extraction.standards.boarding_pass import is_boarding_pass
from domain.errors import ErrorCode, Refusal

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp|II\*\x00|MM\x00\*", re.DOTALL)
_HEADERS = re.compile(r"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_HTML = re.compile(r"<(?:!doctype html|html|head|body|table|div|script|meta|span|p|br|h\d)[\s/>]", re.IGNORECASE)


def unpack(content: bytes) -> tuple[str, DocumentContents]:
    contents = DocumentContents()
    return _add(content, None, contents, 0), contents


def _add(content: bytes, charset: str | None, contents: DocumentContents, depth: int) -> str:
    if depth > MAX_NESTING:
        raise too_large("mail_too_deep", most=MAX_NESTING)
    media_type, pages = _pages(content, charset, contents, depth)
    contents.pages += pages
    if len(contents.pages) > MAX_PAGES:
        raise too_large("too_many_pages", most=MAX_PAGES)
    if sum(len(page.text) for page in contents.pages) > MAX_CHARACTERS:
        raise too_large("too_much_text", most=MAX_CHARACTERS)
    return media_type


def _pages(
    content: bytes, charset: str | None, contents: DocumentContents, depth: int
) -> tuple[str, list[DocumentPage]]:
    if re.match(rb"[^:]{0,1000}?%PDF-\d", content):
        from adapters.documents.pdf import pdf_pages

        return "application/pdf", pdf_pages(content)
    if content.startswith(b"PK\x03\x04"):
        from adapters.documents.wallet import wallet_pages

        return "application/vnd.apple.pkpass", wallet_pages(content)
    if _PICTURE.match(content):
        raise unreadable("file_is_picture")
    # A mail's parts each have their own charset, so only its headers are text as yet.
    is_raw_mail = _is_mail(content[:100_000].decode("ascii", "ignore"))
    text = "" if is_raw_mail else read_text(content, charset)
    opening = text[:100_000].lstrip()
    if is_raw_mail or _is_mail(opening):
        _add_mail(content if is_raw_mail else text.encode(), contents, depth)
        return "message/rfc822", []
    if opening[:15].upper() == "BEGIN:VCALENDAR":
        from adapters.documents.calendar import calendar_pages

        return "text/calendar", calendar_pages(text)
    if _HTML.search(opening[:4000]) and (opening.startswith("<") or "</" in opening):
        from adapters.documents.html import html_page

        return "text/html", [html_page(text)]
    if not (opening or depth):
        raise unreadable("file_empty")
    barcodes = tuple(filter(is_boarding_pass, map(str.strip, text.replace("\xa0", " ").splitlines())))
    sheets = enumerate(text.rstrip("\f\r\n").split("\f", MAX_PAGES))
    return "text/plain", [
        DocumentPage(tidy(sheet), barcodes=() if n else barcodes, continues=n > 0) for n, sheet in sheets
    ]


def _is_mail(opening: str) -> bool:
    """A ticket may begin with "From: Hà Nội" too, so a sender must have an address."""
    headers = _HEADERS.match(opening.lstrip().replace("\r\n", "\n"))
    return bool(headers and re.search(r"(?im)^(?:mime-version:|message-id:|content-type:|from:.*@)", headers[0]))


def _add_mail(content: bytes, contents: DocumentContents, depth: int) -> None:
    from adapters.documents.mail import opened

    mail = opened(content)
    contents.written_on = mail.sent_on or contents.written_on
    first = len(contents.pages)
    for part, charset in mail.parts:
        try:
            _add(part, charset, contents, depth + 1)
        except Refusal as refusal:
            if refusal.code is ErrorCode.TOO_LARGE:
                raise
            contents.notices.append(notices.attachment_skipped(refusal.message))
    contents.pages[first : first + 1] = mail.under_subject(contents.pages[first : first + 1])
