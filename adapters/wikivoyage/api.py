from dataclasses import replace
from datetime import timedelta

from pydantic import BaseModel

from adapters.outside.service import Service
from adapters.wikivoyage.guides import WikiPage
from domain.errors import LotrinhError

URL = "https://{edition}.wikivoyage.org"
KEEP = timedelta(hours=1)  # long enough for a dry run and the import that follows it
MOST_DISTRICTS = 50


class _Slot(BaseModel):
    content: str = ""


class _Revision(BaseModel):
    slots: dict[str, _Slot]


class _Page(BaseModel):
    title: str
    revisions: list[_Revision] = []


class _Query(BaseModel):
    pages: list[_Page] = []
    allpages: list[_Page] = []


class _Reply(BaseModel):
    query: _Query  # missing from a reply that is an error, though its status is 200


class Wikivoyage:
    def __init__(self, service: Service, edition: str) -> None:
        self._service = service
        self._edition = edition

    async def pages(self, title: str) -> list[WikiPage]:
        """A guide and its districts, on which a big city keeps its sights."""
        if not (page := await self._page(title)):
            raise LotrinhError(f"Wikivoyage ({self._edition}) has no guide called '{title[:80]}'.")
        listed = await self._ask(
            list="allpages", apprefix=f"{page.title}/", apfilterredir="nonredirects", aplimit=str(MOST_DISTRICTS)
        )
        districts = [await self._page(district.title) for district in listed.allpages]
        return [replace(page, is_asked_for=True), *filter(None, districts)]

    async def _page(self, title: str) -> WikiPage | None:
        found = await self._ask(prop="revisions", rvprop="content", rvslots="main", redirects="1", titles=title)
        slots = ((page.title, revision.slots.get("main")) for page in found.pages for revision in page.revisions)
        return next((WikiPage(title, slot.content, self._edition) for title, slot in slots if slot), None)

    async def _ask(self, **question: str) -> _Query:
        parameters = {"action": "query", "format": "json", "formatversion": "2", **question}
        return await self._service.get("/w/api.php", parameters, _read, keep=KEEP)


def _read(body: bytes) -> _Query:
    return _Reply.model_validate_json(body).query
