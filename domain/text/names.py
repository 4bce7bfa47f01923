"""Checks on the short texts that people name things with."""

import re
import unicodedata

from domain.errors import ErrorCode, Refusal

LONGEST_NAME = 200

UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # Postgres can store neither a NUL nor half of a surrogate pair
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def check_length(text: str, most: int, *field: str | int) -> None:
    if len(text) > most:
        raise Refusal(ErrorCode.TOO_LARGE, "too_long", *field, most=most, count=len(text))


def check_characters(text: str, barred: re.Pattern[str], *field: str | int) -> None:
    if found := barred.search(text):
        character = f"U+{ord(found[0]):04X}"
        raise Refusal(ErrorCode.INVALID, "bad_character", *field, character=character, position=found.start() + 1)


def checked_text(text: str, field: str) -> str:
    check_length(text, LONGEST_NAME, field)
    check_characters(text, UNPRINTABLE, field)
    return text


def optional_name(text: str | None, field: str) -> str | None:
    """A form's empty box counts as nothing given."""
    name = checked_text(unicodedata.normalize("NFC", text or "").strip(), field)
    return name if any(unicodedata.category(character)[0] not in "CZ" for character in name) else None


def required_name(text: str, field: str) -> str:
    if name := optional_name(text, field):
        return name
    raise Refusal(ErrorCode.INVALID, "blank", field)
