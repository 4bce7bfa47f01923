"""Recognises a site by part of its name: "bảo tàng Dân tộc học", "the Women's Museum", "the Imperial City"."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from domain.assistant.nlu.cues import EntitySpan
from domain.assistant.nlu.utterance import Utterance
from domain.catalog.atlas import SiteName
from domain.catalog.site import Site
from domain.requests.text.words import words_of

ENOUGH, ENOUGH_ELSEWHERE = 0.5, 0.65  # of a name's words
LANDMARK = 5  # the prominence of a site that is known by part of its name anywhere


def with_local_site(said: Utterance, local: Iterable[Site], well_known: Iterable[SiteName]) -> Utterance:
    """The sites of the place in hand come first. Those elsewhere count only when the message names no place."""
    unheeded = {word.bare for word in said.unheeded}
    if not unheeded:
        return said
    found = [
        (share, site.prominence, EntitySpan("SITE", site.id, *span))
        for site in local
        for share, span in _matches(said, unheeded, site.names, ENOUGH)
    ] or [
        (share, site.prominence, EntitySpan("SITE", site.id, *span))
        for site in well_known
        if site.prominence >= LANDMARK and not said.has("PLACE", "THERE", "NTH")
        for share, span in _matches(said, unheeded, site.names, ENOUGH_ELSEWHERE)
    ]
    if not found:
        return said
    mark = max(found, key=lambda each: each[:2])[2]
    others = (each for each in said.marks if each.end <= mark.start or each.start >= mark.end)
    return replace(said, marks=tuple(sorted((*others, mark), key=lambda each: each.start)))


def _matches(
    said: Utterance, unheeded: set[str], names: Iterable[str], enough: float
) -> Iterator[tuple[float, tuple[int, int]]]:
    """For each name that explains every unheeded word: the share of it that was said, and where."""
    for name in (name for name in map(_words, names) if unheeded <= name):
        bare = [word.bare for word in said.words]
        start = end = next(at for at, word in enumerate(bare) if word in unheeded)
        while start and bare[start - 1] in name:
            start -= 1
        while end < len(bare) and bare[end] in name:
            end += 1
        if end - start > 1 and (share := len(set(bare[start:end])) / len(name)) >= enough:
            yield share, (start, end)


@lru_cache(maxsize=8192)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.bare for word in words_of(name) if word.bare.isalnum())
