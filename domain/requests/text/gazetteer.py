"""The names in an atlas, with the shorter forms that people use."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import data
from domain.catalog.atlas import Atlas, SiteName
from domain.catalog.destination import Destination
from domain.i18n import Language
from domain.requests.text.lexicon import Lexicon, Phrase, phrase
from domain.requests.text.vocabulary import is_ordinary, listed
from domain.requests.text.words import is_syllable, words_of
from domain.text.normalize import fold, squeeze


@dataclass(frozen=True, slots=True)
class NameIndex:
    names: Lexicon  # PLACE:id, SITE:id, LOCAL:id (a site's name only within its destination) and ELSEWHERE
    sites: dict[str, SiteName]
    abroad: frozenset[str]  # the symbols of destinations outside Vietnam
    homonyms: frozenset[Phrase]  # those of their names that are everyday words too


@lru_cache(maxsize=4)
def name_index_of(atlas: Atlas) -> NameIndex:
    return _gazetteer(tuple(atlas.destinations.values()), atlas.site_names)


@lru_cache(maxsize=4)  # each change to the catalog brings a new atlas, but seldom new names
def _gazetteer(destinations: tuple[Destination, ...], site_names: tuple[SiteName, ...]) -> NameIndex:
    atlas = Atlas(destinations, site_names)
    elsewhere = (phrase("ELSEWHERE", name) for name in _elsewhere())
    places = list(_destinations(atlas))
    abroad = frozenset(f"PLACE:{place.id}" for place in atlas.destinations.values() if place.base.country != "VN")
    homonyms = frozenset(entry for entry in places if entry.symbol in abroad and _is_also_a_word(entry))
    names = Lexicon((*places, *_sites(atlas), *elsewhere))
    return NameIndex(names, {site.id: site for site in atlas.site_names}, abroad, homonyms)


def is_elsewhere(name: str) -> bool:
    """Whether it is, or holds, a well-known place that the catalog may lack: "Bangkok, Thailand"."""
    names = {squeeze(each) for each in _elsewhere()}
    return any(squeeze(part) in names for part in name[:200].split(","))


def _elsewhere() -> list[str]:
    return listed(data.table("vocabulary/requests_names")["elsewhere"])


def _is_also_a_word(name: Phrase) -> bool:
    words = words_of(name.text)
    is_listed = name.key in data.table("vocabulary/requests_names")["homonyms"].split()
    is_english = all(is_ordinary(word, Language.EN) for word in words)
    return is_listed or is_english or all(is_syllable(word.bare) for word in words)


def _destinations(atlas: Atlas) -> Iterator[Phrase]:
    for place in atlas.destinations.values():
        yield from (phrase(f"PLACE:{place.id}", name) for name in place.names)
    for place in atlas.destinations.values():
        first, *rest = place.name.vi.split()
        if (
            place.base.country == "VN"
            and len(rest) == 1
            and len(rest[0]) > 2
            and not is_syllable(fold(first[0] + rest[0]))
        ):
            yield replace(phrase(f"PLACE:{place.id}", f"{first[0]} {rest[0]}"), doubtful=True)  # "ntrang", "Q.Ninh"


def _sites(atlas: Atlas) -> Iterator[Phrase]:
    kinds = {fold(kind) for kind in listed(data.table("vocabulary/requests_names")["site_kinds"])}
    places = {fold(name) for place in atlas.destinations.values() for name in place.names}
    for site in sorted(atlas.site_names, key=lambda site: -site.prominence):
        for name in site.names:
            words = [word.typed for word in words_of(name) if word.bare.isalnum()]
            without_kind, without_place = _without(words, kinds), _without(words, places)
            if any(fold(rest) in ("bien", "beach") for rest in without_place):
                continue  # "biển Nha Trang" is how people name a seaside town
            yield phrase(f"SITE:{site.id}", name)
            for short in (*without_kind, *without_place):
                if fold(short) not in places and fold(short) not in kinds and len(short) > 5:
                    famous = site.prominence >= 4 and short in without_kind and " " in short
                    yield replace(phrase(f"{'SITE' if famous else 'LOCAL'}:{site.id}", short), doubtful=True)


def _without(words: list[str], edges: set[str]) -> list[str]:
    """What remains of a name when one of `edges` is cut from its start or its end."""
    bare = [fold(word) for word in words]
    cuts = range(1, len(words))
    tails = [" ".join(words[cut:]) for cut in cuts if " ".join(bare[:cut]) in edges]
    heads = [" ".join(words[:cut]) for cut in cuts if " ".join(bare[cut:]) in edges]
    return tails[-1:] + heads[:1]
