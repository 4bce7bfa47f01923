"""Bytes to text, for every file that people hand us."""

from charset_normalizer import CharsetMatch, from_bytes

UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
# Western and Vietnamese Windows. Given a free choice, the library takes the first for Central European.
WINDOWS = ("cp1252", "cp1258")


def decode(raw: bytes, others: tuple[str, ...] = WINDOWS) -> CharsetMatch | None:
    """The text and its encoding, which is Unicode or one of the `others`. None if it is in none of them."""
    return from_bytes(raw, cp_isolation=[*UNICODE, *others], threshold=1).best()
