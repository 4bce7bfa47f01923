"""Keeps the index in step with the catalog, and embeds what is new."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.catalog.atlas import Atlas
from domain.catalog.ports import Catalog
from domain.catalog.profiles import Profile
from domain.retrieval.accents import Accents
from domain.retrieval.corpus import bundled_passages, embedded_text
from domain.retrieval.passages import Passage
from domain.retrieval.ports import Models, PassageIndex

BUNDLED = "bundled"
BATCH = 64


@dataclass(frozen=True)
class IndexVersion:
    """The bundled passages of one revision of the catalog."""

    atlas: Atlas
    passages: Sequence[Passage]

    @cached_property
    def accents(self) -> Accents:
        translations = (passage.translation for passage in self.passages if passage.translation)
        return Accents(f"{each.title}. {each.text}" for each in translations)


async def index_bundled(
    atlas: Atlas, catalog: Catalog, profiles: Mapping[str, Profile], index: PassageIndex
) -> IndexVersion:
    sites, restaurants = await catalog.sites_in(atlas.towns), await catalog.restaurants_in(atlas.towns)
    passages = await asyncio.to_thread(bundled_passages, atlas, profiles, sites, restaurants)
    await index.replace(BUNDLED, passages)
    return IndexVersion(atlas, list(dict.fromkeys(passages)))


async def embed_waiting(index: PassageIndex, models: Models) -> bool:
    """Whether every passage now has its vectors."""
    while waiting := await index.without_vectors(BATCH):
        if (meanings := await models.embed_public([embedded_text(each) for each in waiting.values()])) is None:
            return False
        await index.add_vectors(dict(zip(waiting, meanings, strict=True)))
    return True
