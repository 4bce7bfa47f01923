"""A longer description and photographs, for many sites at once. Nothing here fails when a service does."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from domain.catalog.same_name import own_names
from domain.catalog.site import Site
from domain.catalog.wiki.matcher import articles_about, plain_title, titles_to_try
from domain.catalog.wiki.ports import Article, Commons, Image, Wikipedia
from domain.i18n import Language, Notice, Text
from domain.text.normalize import squeeze

MOST_IMAGES = 4
_PHOTOGRAPHS = (".jpg", ".jpeg", ".webp")  # maps, flags and icons are SVG or PNG


class Lack(Enum):
    """Why a site has no article."""

    NO_ARTICLE = Text(
        "Không tìm thấy bài Wikipedia tiếng Việt nào chắc chắn viết về nơi này.",
        "No English Wikipedia article is known to be about this place.",
    )
    WIKIPEDIA_UNAVAILABLE = Text("Hiện không kết nối được với Wikipedia.", "Wikipedia cannot be reached just now.")
    WIKIPEDIA_OFF = Text("Máy chủ này không dùng Wikipedia.", "This server does not use Wikipedia.")

    def notice(self, language: Language) -> Notice:
        return Notice(self.name, self.value.of(language))


@dataclass(frozen=True)
class Encyclopedia:
    wikipedia: Wikipedia | None = None
    commons: Commons | None = None

    async def articles(self, sites: Sequence[Site], language: Language) -> list[Article | Lack]:
        return await self._articles(sites, language.lower())

    async def images(self, sites: Sequence[Site]) -> list[list[Image] | None]:
        """The photographs in each site's article. None where a service is off or could not say."""
        if self.commons is None:
            return [None for _ in sites]
        articles = await self._articles(sites, "vi", "en")
        files = [_photographs(*pair) for pair in zip(sites, articles, strict=True)]
        images = await self.commons.images({file for its_files in files for file in its_files or ()})
        return [
            None
            if its_files is None or any(file not in images for file in its_files)
            else [image for file in its_files if (image := images[file])]
            for its_files in files
        ]

    async def _articles(self, sites: Sequence[Site], *wikis: str) -> list[Article | Lack]:
        """Each site's article on the first of these wikis that has one."""
        if self.wikipedia is None:
            return [Lack.WIKIPEDIA_OFF for _ in sites]
        subjects = await self.wikipedia.subjects({title for site in sites for title in titles_to_try(site)})
        matches = (articles_about(site, subjects) for site in sites)
        titles = [next((match[wiki] for wiki in wikis if wiki in match), None) for match in matches]
        articles = await self.wikipedia.articles({title for title in titles if title})
        results: list[Article | Lack] = []
        for site, title in zip(sites, titles, strict=True):
            answered = title in articles if title else all(tried in subjects for tried in titles_to_try(site))
            article = articles.get(title) if title else None
            results.append(article or (Lack.NO_ARTICLE if answered else Lack.WIKIPEDIA_UNAVAILABLE))
        return results


def _photographs(site: Site, article: Article | Lack) -> list[str] | None:
    """The lead picture, and those named after the site: an article also shows kings, neighbours and its province."""
    if isinstance(article, Lack):
        return [] if article is Lack.NO_ARTICLE else None
    names = {squeeze(name) for name in (*own_names(site), plain_title(article.title))} - {""}
    named = (file for file in article.files if any(name in squeeze(file) for name in names))
    files = dict.fromkeys(filter(None, (article.lead_file, *named)))
    return [file for file in files if file.lower().endswith(_PHOTOGRAPHS)][:MOST_IMAGES]
