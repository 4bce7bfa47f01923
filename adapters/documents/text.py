"""A document's text, in one plain form."""

import re
import unicodedata

from charset_normalizer.constant import IANA_SUPPORTED
from charset_normalizer.utils import any_specified_encoding, iana_name

from adapters.charsets import UNICODE, WINDOWS, decode
from domain.bookings.extraction.limits import unreadable

_DECLARABLE = set(IANA_SUPPORTED) - {"ascii", *UNICODE}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in text copied from a terminal
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_FULL_WIDTH = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F)}


def read_text(content: bytes, declared: str | None = None) -> str:
    """A mail or a page may declare another charset than those of Windows. Valid UTF-8 is that, whatever it claims."""
    charset = iana_name(declared or any_specified_encoding(content) or "ascii", strict=False)
    found = decode(content, (charset,) if charset in _DECLARABLE else WINDOWS)
    opening = str(found)[:4000]
    if found is None or len(_CONTROL.findall(opening)) > 2 + len(opening) // 50:
        raise unreadable("file_type_unknown")
    return str(found)


def tidy(text: str) -> str:
    text = _SPACE.sub(" ", _INVISIBLE.sub("", _COLOUR.sub("", text))).translate(_FULL_WIDTH)
    return "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", text).splitlines()).strip("\n")
