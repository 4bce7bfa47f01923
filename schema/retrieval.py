from typing import Self

import strawberry

from domain.retrieval import passages
from schema.basics import Language, Notice
from schema.catalog.destination import Destination
from schema.catalog.site import Site
from schema.context import Info

GuideSection = passages.Section
strawberry.enum(GuideSection, name="GuideSection", description="A part of a guide. Sites are under `SEE`.")
SearchMode = passages.SearchMode
strawberry.enum(
    SearchMode, description="`DENSE` goes by meaning, `SPARSE` by words, and `HYBRID` fuses the two rankings."
)


@strawberry.type(description="A piece of a guide, or what the catalog says of a site.")
class Passage:
    title: str = strawberry.field(description="The place, and the heading that it stands under.")
    text: str = strawberry.field(description="Plain text, of up to 800 characters or so.")
    language: Language | None = strawberry.field(description="Null for a guide imported in some other language.")
    section: GuideSection = strawberry.field(description="The part of the guide that it belongs to.")
    url: str | None = strawberry.field(description="The page that it comes from, or one about its site.")
    credit: str = strawberry.field(description="Who wrote it, and under which licence. Show it with the text.")
    score: float = strawberry.field(description="Orders the passages of one search, and means nothing beyond it.")
    relevance: float = strawberry.field(
        description=f"From 0 to 1, comparable between searches. Below {passages.ANSWERS}, it is unlikely to answer."
    )
    destination_id: strawberry.Private[str]
    site_id: strawberry.Private[str | None]

    @strawberry.field(description="The narrowest destination that it is about.")
    async def destination(self, info: Info) -> Destination:
        return await info.context.catalog.destination(self.destination_id)

    @strawberry.field(description="The site that it describes, if it is about one.")
    async def site(self, info: Info) -> Site | None:
        return await info.context.catalog.site(self.site_id) if self.site_id else None

    @classmethod
    def of(cls, hit: passages.Hit) -> Self:
        passage = hit.passage
        return cls(
            title=passage.title,
            text=passage.text,
            language=passage.language,
            section=passage.section,
            url=passage.url,
            credit=passage.credit,
            score=round(hit.score, 4),
            relevance=round(hit.relevance, 3),
            destination_id=passage.destination_id,
            site_id=passage.site_id,
        )


@strawberry.type(description="The passages that best match a query.")
class PassageResults:
    nodes: list[Passage] = strawberry.field(description="The best first. Empty when not even the best is a good match.")
    found: bool = strawberry.field(description="False when none of them is likely to answer the query.")
    mode: SearchMode = strawberry.field(description="The mode that was used: `SPARSE` until the models are ready.")
    reranked: bool = strawberry.field(description="Whether the cross-encoder read them.")
    notices: list[Notice] = strawberry.field(description="Any fallback that was taken.")

    @classmethod
    def of(cls, results: passages.Results) -> Self:
        return cls(
            nodes=[Passage.of(hit) for hit in results.offered],
            found=bool(results.answers),
            mode=results.mode,
            reranked=results.reranked,
            notices=[Notice.of(notice) for notice in results.notices],
        )
