"""Which article is about a site. No article is better than a wrong one."""

import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import unquote

from domain.catalog.same_name import Likeness, likeness, own_names
from domain.catalog.site import Site
from domain.catalog.wiki.ports import Subject, Title

NEAR_KM = 1.0
WIDE_KM = 10.0  # for a place so large that two sources mark different points of it
_WIDE = {"bay", "forest", "island", "lake", "mountain", "pass"}

_ARTICLE_URL = re.compile(r"https?://(?!www\.)([a-z][a-z-]{1,11})\.(?:m\.)?wikipedia\.org/wiki/([^#?]+)(?:\?[^#]*)?")
_ITEM_URL = re.compile(r"https?://(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/(Q\d+)")
_QUALIFIER = re.compile(r" \([^()]*\)$|, [^,]*$")


def titles_to_try(site: Site) -> list[Title]:
    """The article that its URL names, and its own names. A namesake's title often ends in its province."""
    linked = _linked_title(site)
    titles = [Title("vi", site.name.vi), Title("en", site.name.en)]
    if site.province and not linked:
        titles.append(Title("vi", f"{site.name.vi} ({site.province})"))
    return [linked, *titles] if linked else titles


def articles_about(site: Site, subjects: Mapping[Title, Subject | None]) -> dict[str, Title]:
    """By wiki. One sure match is enough, since Wikipedia itself says which article is its translation."""
    found: dict[str, Title] = {}
    for title in titles_to_try(site):
        subject = subjects.get(title)
        if subject and (title == _linked_title(site) or _is_about(site, subject)):
            for match in filter(None, (subject.title, subject.translation)):
                found.setdefault(match.wiki, match)
    return found


def plain_title(title: str) -> str:
    return _QUALIFIER.sub("", title)


def _is_about(site: Site, subject: Subject) -> bool:
    if item := _ITEM_URL.fullmatch(site.url or ""):
        return subject.item == item[1]
    # The title is compared again because a name may redirect to the park or the town around the site.
    titles = (subject.title.text, plain_title(subject.title.text))
    reach = WIDE_KM if _WIDE.intersection(site.tags[:1]) else NEAR_KM
    is_near = subject.location is not None and subject.location.km_to(site.location) <= reach
    return is_near and likeness(own_names(site), titles) is Likeness.SAME


def _linked_title(site: Site) -> Title | None:
    link = _ARTICLE_URL.fullmatch(site.url or "")
    return Title(link[1], unicodedata.normalize("NFC", unquote(link[2])).replace("_", " ")) if link else None
