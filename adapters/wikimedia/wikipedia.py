import asyncio
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from typing import TypeVar

from adapters.outside.service import Service
from adapters.wikimedia.pages import Json, Pages, WikiQuery
from domain.catalog.wiki.ports import Article, Subject, Title
from domain.geo import Coordinates

T = TypeVar("T")

URL = "https://{language}.wikipedia.org"


class Wikipedias:
    """Each language has a wiki of its own."""

    def __init__(self, service_of: Callable[[str], Service]) -> None:
        service = cache(service_of)
        self._subjects = cache(lambda wiki: Pages(service(wiki), _subject_question(wiki)))
        self._articles = cache(lambda wiki: Pages(service(wiki), _ARTICLE))

    async def subjects(self, titles: Collection[Title]) -> Mapping[Title, Subject | None]:
        return await _ask_each_wiki(self._subjects, titles)

    async def articles(self, titles: Collection[Title]) -> Mapping[Title, Article | None]:
        return await _ask_each_wiki(self._articles, titles)


async def _ask_each_wiki(pages_of: Callable[[str], Pages[T]], titles: Collection[Title]) -> dict[Title, T | None]:
    async def ask(wiki: str) -> dict[Title, T | None]:
        answers = await pages_of(wiki).about([title.text for title in titles if title.wiki == wiki])
        return {Title(wiki, text): answer for text, answer in answers.items()}

    parts = await asyncio.gather(*map(ask, {title.wiki for title in titles}))
    return {title: answer for part in parts for title, answer in part.items()}


def _subject_question(wiki: str) -> WikiQuery[Subject]:
    params = {
        "prop": "coordinates|pageprops|langlinks",
        "redirects": "1",
        "colimit": "max",
        "ppprop": "disambiguation|wikibase_item",
        "lllang": "vi" if wiki == "en" else "en",
        "lllimit": "max",
    }
    return WikiQuery(params, 50, partial(_subject, wiki))


def _subject(wiki: str, page: Json) -> Subject | None:
    properties = page.get("pageprops", {})
    if page.get("missing") or page.get("ns") != 0 or "disambiguation" in properties:
        return None
    points = (Coordinates(float(point["lat"]), float(point["lon"])) for point in page.get("coordinates", ()))
    links = (Title(link["lang"], link["title"]) for link in page.get("langlinks", ()))
    return Subject(
        title=Title(wiki, page["title"]),
        location=next(points, None),
        item=properties.get("wikibase_item"),
        translation=next(links, None),
    )


def _article(page: Json) -> Article | None:
    introduction = "\n\n".join(filter(None, map(str.strip, page.get("extract", "").splitlines())))
    if page.get("redirect") or not introduction:  # a translation that redirects is about something wider
        return None
    return Article(
        title=page["title"],
        url=page["fullurl"],
        introduction=introduction,
        lead_file=page.get("pageimage", "").replace("_", " ") or None,
        files=tuple(image["title"].partition(":")[2] for image in page.get("images", ())),  # "File:", "Tập tin:"
    )


_ARTICLE = WikiQuery(
    {
        "prop": "extracts|info|pageimages|images",
        "exintro": "1",
        "explaintext": "1",
        "exlimit": "max",
        "inprop": "url",
        "piprop": "name",
        "imlimit": "max",
    },
    20,  # introductions come twenty to a call
    _article,
)
