from collections.abc import Collection, Mapping

from lxml import etree

from adapters.outside.service import Service
from adapters.wikimedia.pages import Json, Pages, WikiQuery
from domain.catalog.wiki.ports import Image

URL = "https://commons.wikimedia.org"

_PARAMS = {
    "prop": "imageinfo",
    "redirects": "1",
    "iiprop": "url|extmetadata",
    "iiurlwidth": "960",  # only some widths are served
    "iiextmetadatafilter": "Artist|Attribution|AttributionRequired|ImageDescription|LicenseShortName|LicenseUrl",
}


class WikimediaCommons:
    def __init__(self, service: Service) -> None:
        self._pages = Pages(service, WikiQuery(_PARAMS, 50, _image))

    async def images(self, files: Collection[str]) -> Mapping[str, Image | None]:
        answers = await self._pages.about([f"File:{file}" for file in files])
        return {title.removeprefix("File:"): image for title, image in answers.items()}


def _image(page: Json) -> Image | None:
    if not page.get("imageinfo"):
        return None
    info = page["imageinfo"][0]
    facts = {name: _plain(str(fact["value"])) for name, fact in (info.get("extmetadata") or {}).items()}
    author, licence = facts.get("Attribution") or facts.get("Artist"), facts.get("LicenseShortName")
    if not licence or not (author or facts.get("AttributionRequired") == "false"):
        return None
    licence_url = facts.get("LicenseUrl") or ""
    return Image(
        url=info.get("thumburl") or info["url"],
        original_url=info["url"],
        page_url=info["descriptionurl"],
        caption=facts.get("ImageDescription"),
        author=author,
        licence=licence,
        licence_url=licence_url if licence_url.startswith(("https://", "http://")) else None,  # uploaders write it
    )


def _plain(markup: str) -> str | None:
    root = etree.fromstring(f"<div>{markup}</div>".encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    return " ".join(_seen(root).split()) or None


def _seen(element: etree._Element) -> str:
    hidden = "display:none" in (element.get("style") or "").replace(" ", "")
    if hidden or element.tag in ("style", "script") or not isinstance(element.tag, str):
        return ""
    text = (element.text or "") + "".join(_seen(child) + (child.tail or "") for child in element)
    return f" {text} " if element.tag in ("br", "p", "div", "li", "td", "dd") else text
