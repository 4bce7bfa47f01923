"""Checks on the short texts that people name things with."""

import re
import unicodedata

from domain.errors import ErrorCode, Refusal

LONGEST_NAME = 200

UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def checked_text(text: str, field: str) -> str:
    if len(text) > LONGEST_NAME:
        message = f"`{field}` holds at most {LONGEST_NAME} characters, not {len(text)}."
        raise Refusal(ErrorCode.TOO_LARGE, message, field)
    if found := UNPRINTABLE.search(text):
        raise Refusal(ErrorCode.INVALID, f"`{field}` cannot hold the character U+{ord(found[0]):04X}.", field)
    return text


def optional_name(text: str | None, field: str) -> str | None:
    """A form's empty box counts as nothing given."""
    name = checked_text(unicodedata.normalize("NFC", text or "").strip(), field)
    return name if any(unicodedata.category(character)[0] not in "CZ" for character in name) else None


def required_name(text: str, field: str) -> str:
    if name := optional_name(text, field):
        return name
    raise Refusal(ErrorCode.INVALID, f"`{field}` cannot be blank.", field)
