import asyncio
from collections.abc import Collection, Mapping, Sequence

from domain.catalog.ports import Catalog
from domain.catalog.profiles import Profile
from domain.errors import ErrorCode, Refusal
from domain.i18n import Language
from domain.retrieval import documents, index
from domain.retrieval import search as searching
from domain.retrieval.accents import lacks_accents
from domain.retrieval.answerability import requirements_of
from domain.retrieval.embeddings import Vectors
from domain.retrieval.passages import DocumentResults, Results, SearchMode, Section
from domain.retrieval.ports import DocumentIndex, Models, PassageIndex, Scope
from domain.retrieval.profiles import profiles_of
from domain.retrieval.question import clean_query, language_of, read_question, without_names

MAX_LIMIT = 100
DEFAULT_MODE, RERANKS_BY_DEFAULT = SearchMode.HYBRID, True


class Retriever:
    """What we know of destinations, and of each trip's own documents. Without models it searches by words."""

    def __init__(
        self, catalog: Catalog, passages: PassageIndex, documents: DocumentIndex, models: Models | None
    ) -> None:
        self.catalog = catalog
        self._passages = passages
        self._documents = documents
        self._models = models
        self._profiles: Mapping[str, Profile] | None = None
        self._version: index.IndexVersion | None = None
        self._indexing = asyncio.Lock()
        self._is_embedded = False

    async def profiles(self) -> Mapping[str, Profile]:
        """By destination ID."""
        if self._profiles is None:
            atlas = await self.catalog.atlas()
            sites = await self.catalog.sites_in([town.id for town in atlas.towns.values() if town.country == "VN"])
            self._profiles = await asyncio.to_thread(profiles_of, atlas, sites)
        return self._profiles

    async def search(
        self,
        query: str,
        *,
        destination_ids: Collection[str] = (),
        sections: Collection[Section] = (),
        mode: SearchMode | None = None,
        rerank: bool | None = None,
        limit: int = 5,
        language: Language | None = None,
    ) -> Results:
        """The best passages, in `language` (by default the query's) where we have them in it.

        A destination, by its ID or name, stands for its towns, so a province takes in its cities.
        """
        if not 1 <= limit <= MAX_LIMIT:
            raise Refusal(ErrorCode.INVALID, "out_of_range", "first", least=1, most=MAX_LIMIT, value=limit)
        text, asked_in = await self._read(query)
        atlas = (await self._current()).atlas
        places = [atlas.require(id, "destinations", at) for at, id in enumerate(destination_ids)]
        names = places[0].names if len(places) == 1 else ()
        town_names = (places[0].base.name.vi, places[0].base.name.en) if names else ()
        question = read_question(text, asked_in, names)
        if not question.words:
            return Results((), mode or DEFAULT_MODE)
        search = searching.GuideSearch(
            text=without_names(text, (*names, *town_names)),
            question=question,
            requirements=requirements_of(text, asked_in),
            language=asked_in,
            reply_language=language or asked_in,
            scope=Scope({town.id for place in places for town in place.towns}, sections),
            mode=mode or DEFAULT_MODE,
            rerank=RERANKS_BY_DEFAULT if rerank is None else rerank,
            limit=limit,
        )
        return await searching.run(search, self._passages, self._models if self._is_embedded else None)

    async def index_document(self, trip_id: str, document_id: str, pages: Sequence[str]) -> None:
        """Makes a document searchable, in place of what was indexed under its ID."""
        await documents.add(trip_id, document_id, pages, self._documents, self._models)

    async def forget_document(self, trip_id: str, document_id: str) -> None:
        await self._documents.replace(trip_id, document_id, ())

    async def search_documents(self, trip_id: str, query: str, *, language: Language | None = None) -> DocumentResults:
        """The best passages of one trip's documents. The caller checks who may read them."""
        text, asked_in = await self._read(query)
        return await documents.search(trip_id, text, asked_in, language or asked_in, self._documents, self._models)

    async def embed(self, texts: Sequence[str]) -> Vectors | None:
        """A unit vector for each text, or None while the model is missing."""
        return await self._models.embed([clean_query(text) for text in texts]) if self._models else None

    async def catch_up(self) -> bool:
        """Indexes and embeds whatever is new, and says whether search can now go by meaning."""
        await self._current()
        if self._models and await index.embed_waiting(self._passages, self._models):
            self._is_embedded = True
            while await documents.embed_some(None, self._documents, self._models):
                pass
        return self._is_embedded

    async def _current(self) -> index.IndexVersion:
        async with self._indexing:
            atlas = await self.catalog.atlas()
            if self._version is None or self._version.atlas is not atlas:
                self._version = await index.index_bundled(atlas, self.catalog, await self.profiles(), self._passages)
            return self._version

    async def _read(self, query: str) -> tuple[str, Language]:
        text = clean_query(query)
        language = language_of(text)
        if language is Language.VI and lacks_accents(text):
            version = await self._current()
            text = await asyncio.to_thread(lambda: version.accents.restore(text))
        return text, language
