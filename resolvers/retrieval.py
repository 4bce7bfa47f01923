from typing import Annotated

import strawberry
from strawberry import argument

from domain.errors import ErrorCode, Refusal
from domain.retrieval.retriever import MAX_LIMIT
from resolvers.context import Info
from resolvers.guards.work import SEARCH, costs
from schema.basics import Language
from schema.retrieval import GuideSection, PassageResults, SearchMode

MAX_DESTINATIONS = 100


@strawberry.type
class KnowledgeQuery:
    @costs(SEARCH)
    @strawberry.field(description="Search the guides and the sites' descriptions, in Vietnamese or English.")
    async def passages(
        self,
        info: Info,
        query: Annotated[str, argument(description="A question or some words, with or without accents.")],
        destinations: Annotated[list[str] | None, argument(description="Names or IDs. By default, all.")] = None,
        sections: Annotated[list[GuideSection] | None, argument(description="By default, all.")] = None,
        mode: Annotated[SearchMode | None, argument(description="By default, `HYBRID`.")] = None,
        rerank: Annotated[bool | None, argument(description="Better but slower; on by default.")] = None,
        language: Annotated[Language | None, argument(description="To reply in; by default, the query's.")] = None,
        first: Annotated[int | None, argument(description=f"From 1 to {MAX_LIMIT}; 5 by default.")] = None,
    ) -> PassageResults | None:
        if not query.strip():
            raise Refusal(ErrorCode.INVALID, "blank", "query")
        if destinations and len(destinations) > MAX_DESTINATIONS:
            raise Refusal(
                ErrorCode.TOO_LARGE, "too_many", "destinations", most=MAX_DESTINATIONS, count=len(destinations)
            )
        results = await info.context.services.retriever.search(
            query,
            destination_ids=destinations or (),
            sections=sections or (),
            mode=mode,
            rerank=rerank,
            limit=5 if first is None else first,
            language=language,
        )
        return PassageResults.of(results)
