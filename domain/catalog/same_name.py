"""Whether two sources mean the same place by a name. Ask only of places that lie near each other: namesakes abound."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import product

from rapidfuzz import fuzz

from domain.catalog.entry import AGREE_KM
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.text.normalize import fold

# Words that one source puts around a name and another leaves out.
_TRIMMINGS = re.compile(
    r"^((khu|cum) )?(di tich( lich su)?( van hoa)?( quoc gia)?( dac biet)?|du lich( sinh thai)?) "
    r"|^(the|nha hang|quan an|restaurant) | restaurant$|(?<=^bao tang) (tong hop )?tinh(?= )"
)
_GLOSS = re.compile(r"[()]| [-–/|] ")


class Likeness(IntEnum):
    NONE = 0
    FAINT = 1  # the words of one are among the other's: "Phở 10" and "Phở 10 Lý Quốc Sư"
    PARTIAL = 2  # one long name holds the other, or they differ by a letter
    SAME = 3


# How far apart two records may lie for their names to show that they are one place.
AGREES_WITHIN_KM = {Likeness.NONE: -1, Likeness.FAINT: 0.025, Likeness.PARTIAL: AGREE_KM, Likeness.SAME: AGREE_KM}


def own_names(place: Site | Restaurant) -> tuple[str, ...]:
    """Without the aliases, which may name a part of a site or the village around it."""
    return (place.name.vi, place.name.en) if isinstance(place, Site) else (place.name,)


def likeness(names: Iterable[str], others: Iterable[str]) -> Likeness:
    return max((_likeness(name, other) for name, other in product(names, others)), default=Likeness.NONE)


@lru_cache(maxsize=50_000)
def bare(name: str) -> str:
    return _TRIMMINGS.sub("", fold(name))


def _likeness(name: str, other: str) -> Likeness:
    short, long = sorted((bare(name), bare(other)), key=len)
    if not short:
        return Likeness.NONE
    if short.replace(" ", "") == long.replace(" ", ""):
        return Likeness.SAME
    words, more_words = set(short.split()), set(long.split())
    if words.isdisjoint(more_words):
        return Likeness.NONE
    if words == more_words:  # "Sơn Mỹ" is not "Mỹ Sơn", but "Tomb Tu Duc" is "Tu Duc Tomb"
        return Likeness.PARTIAL
    # Two syllables are a dish or a street: "bún chả" is in the names of many restaurants.
    holds = short.count(" ") >= 2 and len(short) >= 10 and f" {short} " in f" {long} "
    glossed = " " in short and any(short == bare(part) for whole in (name, other) for part in _glosses(whole))
    misspelt = fuzz.ratio(short, long) >= 94 and re.findall(r"\d+", short) == re.findall(r"\d+", long)
    if holds or glossed or misspelt:
        return Likeness.PARTIAL
    return Likeness.FAINT if words < more_words and len(short) >= 6 else Likeness.NONE


def _glosses(name: str) -> list[str]:
    """The two names in "Chùa Cầu (Japanese Bridge)"."""
    parts = _GLOSS.split(name)
    return parts if len(parts) > 1 else []
