"""Bytes to text, and text to one plain form."""

import codecs
import re
import unicodedata
from contextlib import suppress

from domain.bookings.extraction.limits import unreadable

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_DECLARED = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in text copied from a terminal
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_FULL_WIDTH = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F)}
# In Windows-1258: a tone mark after a vowel, or one of the letters đ, ơ and ư.
_VIETNAMESE = re.compile(rb"[aeiouyAEIOUY\xe2\xea\xf4\xe3\xf5\xfd\xc2\xca\xd4][\xcc\xec\xde\xd2\xf2]|[\xf0\xd0\xfd]")


def decoded(content: bytes, declared: str | None = None) -> str:
    text = _decoded(content, declared)
    opening = text[:4000]
    if len(_CONTROL.findall(opening)) > 2 + len(opening) // 50:
        raise unreadable("The file is not of a type that we read: PDF, EML, HTML, text, ICS or pkpass.")
    return text


def tidy(text: str) -> str:
    text = _SPACE.sub(" ", _INVISIBLE.sub("", _COLOUR.sub("", text))).translate(_FULL_WIDTH)
    return "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", text).splitlines()).strip("\n")


def _decoded(content: bytes, declared: str | None) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    even, odd = content[:2000:2].count(0), content[1:2000:2].count(0)
    if abs(even - odd) > len(content[:2000]) / 5:
        return content.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    if declared is None and (meta := _DECLARED.search(content[:4000])):
        declared = meta[1].decode()
    # Text that is valid UTF-8 is that, whatever it claims; but a 7-bit charset always looks valid.
    for guess in [declared, "utf-8"] if content.isascii() and b"\x1b" in content else ["utf-8", declared]:
        with suppress(ValueError, LookupError):
            if guess:
                return content.decode(guess)
    mostly = content.decode(errors="replace")
    if 10 * mostly.count("\ufffd") < len(content) - len(mostly):
        return mostly
    return content.decode("cp1258" if _VIETNAMESE.search(content) else "cp1252", errors="replace")
