import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")
_NOT_WORD = re.compile(r"[\W_]+")
# Unicode gives these no decomposition. Eth is a common stand-in for đ.
_STROKED = str.maketrans("đðøł", "ddol")


def fold(text: str) -> str:
    """Lowercase words without accents or punctuation, so that every spelling of a name compares equal."""
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_STROKED)
    return _NOT_WORD.sub(" ", bare).strip()


def squeeze(text: str) -> str:
    """Folded and without spaces, so that "Sa Pa" is "Sapa"."""
    return fold(text).replace(" ", "")
