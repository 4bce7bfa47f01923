import io
import re
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from adapters.documents.html import json_items
from adapters.documents.text import read_text, tidy
from domain.bookings.extraction.contents import DocumentPage
from domain.bookings.extraction.limits import MAX_UNPACKED_BYTES, too_large, unreadable
from domain.bookings.extraction.standards.values import objects, words
from domain.bookings.extraction.standards.wallet import fields_of

_TRANSLATION = re.compile(r'^\s*"([^"\n]*)"\s*=\s*"([^"\n]*)"', re.MULTILINE)


def wallet_pages(content: bytes) -> list[DocumentPage]:
    """Nothing is written to disk, so a member's name is never a path."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            members = {member.filename: member for member in archive.infolist()}
            if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
                raise too_large("file_unpacks_too_large", megabytes=MAX_UNPACKED_BYTES >> 20)
            if "pass.json" not in members:
                raise unreadable("file_is_archive")
            strings = members.get("en.lproj/pass.strings") or members.get("vi.lproj/pass.strings")
            translations = dict(_TRANSLATION.findall(_text(archive, strings))) if strings else {}
            return [_page(_text(archive, members["pass.json"]), translations)]
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise unreadable("file_damaged") from None


def _text(archive: ZipFile, member: ZipInfo) -> str:
    if member.flag_bits & 1:
        raise unreadable("file_encrypted")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these can be unpacked a bounded piece at a time
        raise BadZipFile
    with archive.open(member) as file:
        return read_text(file.read(member.file_size))


def _page(source: str, translations: dict[str, str]) -> DocumentPage:
    wallet_pass = next(json_items(source), None)
    if wallet_pass is None:
        raise unreadable("file_damaged")
    lines = [words(wallet_pass, "organizationName") or "", words(wallet_pass, "description") or ""]
    for field in fields_of(wallet_pass):
        shown = (words(field, "label") or "", str(field.get("value", "")))
        lines.append(": ".join(translations.get(each, each).rstrip(":") for each in shown if each))
    barcodes = [*objects(wallet_pass.get("barcodes")), *objects(wallet_pass.get("barcode"))]
    messages = tuple(str(barcode.get("message", "")) for barcode in barcodes)
    return DocumentPage(tidy("\n".join(filter(None, lines))), barcodes=messages, wallet_pass=wallet_pass)
