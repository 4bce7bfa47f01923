from typing import Self

import strawberry

from domain.catalog.site import Site
from domain.catalog.wiki import ports
from domain.catalog.wiki.encyclopedia import Lack
from domain.i18n import Language
from schema.basics import Notice


@strawberry.type(description="A photograph on Wikimedia Commons. Show its author and licence with it.")
class Image:
    url: str = strawberry.field(description="The picture, up to 960 pixels wide.")
    original_url: str = strawberry.field(description="The picture as it was uploaded, which may be very large.")
    page_url: str = strawberry.field(description="Its page on Commons, for the credit to link to.")
    caption: str | None = strawberry.field(description="As plain text, in its uploader's language.")
    author: str | None = strawberry.field(description="As plain text. Null only if the licence asks for no credit.")
    licence: str = strawberry.field(description="The licence's short name, such as `CC BY-SA 4.0`.")
    licence_url: str | None = strawberry.field(description="The licence's terms.")

    @classmethod
    def of(cls, image: ports.Image) -> Self:
        return cls(
            url=image.url,
            original_url=image.original_url,
            page_url=image.page_url,
            caption=image.caption,
            author=image.author,
            licence=image.licence,
            licence_url=image.licence_url,
        )


@strawberry.type(description="The introduction of a site's Wikipedia article, or else the site's own description.")
class EnrichedDescription:
    text: str | None = strawberry.field(description="Plain text in paragraphs. Null when there is neither.")
    title: str | None = strawberry.field(default=None, description="The article's title.")
    url: str | None = strawberry.field(default=None, description="The article. Link to it wherever you show its text.")
    licence: str | None = strawberry.field(default=None, description="The licence of the article's text.")
    notice: Notice | None = strawberry.field(
        default=None, description="Why no article is given: `NO_ARTICLE`, `WIKIPEDIA_UNAVAILABLE` or `WIKIPEDIA_OFF`."
    )

    @classmethod
    def of(cls, found: ports.Article | Lack, site: Site, language: Language) -> Self:
        if isinstance(found, Lack):
            own = site.description.of(language) if site.description else None
            return cls(text=own, notice=Notice.of(found.notice(language)))
        return cls(text=found.introduction, title=found.title, url=found.url, licence="CC BY-SA 4.0")
