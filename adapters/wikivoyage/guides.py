"""Reads a page's wikitext into a guide."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

import mwparserfromhell
from mwparserfromhell.nodes import Heading, Node, Template
from mwparserfromhell.wikicode import Wikicode

from adapters.importers.values import clean
from adapters.wikivoyage.listings import add_listing, position_of
from adapters.wikivoyage.markup import fields_of, line_of, text_of, tidy
from adapters.wikivoyage.names import is_among, meaning_of
from domain.catalog.entry import Origin
from domain.catalog.imports.model import ImportBatch
from domain.geo import Coordinates
from domain.i18n import Language
from domain.retrieval.guides import Chapter, Guide
from domain.retrieval.passages import Section

CREDIT = "Wikivoyage contributors, CC BY-SA 4.0"
MAX_BYTES = 2 * 1024 * 1024  # MediaWiki's own limit on a page


@dataclass(frozen=True, slots=True)
class WikiPage:
    title: str
    wikitext: str
    edition: str | None = None  # its language code; when unknown, the headings tell
    is_asked_for: bool = False  # by its own name, rather than met in a dump or as a district


def guide_of(page: WikiPage) -> Guide:
    """Raises `ValueError` with the reason for a page that is no guide."""
    if len(page.wikitext) > MAX_BYTES:
        raise ValueError("it is longer than a wiki page can be")
    if re.match(r"\s*#\w+( \w+)?\s*:?\s*\[\[", page.wikitext):
        raise ValueError("it only redirects to another page")
    wikitext = "\n".join(map(clean, page.wikitext.splitlines()))  # the parser would stop at a NUL
    try:
        return _read(page, mwparserfromhell.parse(wikitext, skip_style_tags=True))
    except RecursionError:
        raise ValueError("its markup is nested too deeply") from None


def _read(page: WikiPage, code: Wikicode) -> Guide:
    parts = list(_parts(code))
    editions = Counter(meaning_of(headings[0], "editions") for headings, _ in parts if headings)
    del editions[None]
    if not editions:
        raise ValueError("it has none of a guide's headings, such as ==See== or ==Get in==")
    edition = page.edition or editions.most_common(1)[0][0]
    url = f"https://{edition}.wikivoyage.org/wiki/{quote(page.title.replace(' ', '_'))}"
    chapters, batch = [], ImportBatch(Origin.OSM)  # listings merge by the rules for open data
    for headings, nodes in parts:
        section = _section(headings)
        if text := tidy("".join(map(text_of, nodes))):
            anchor = f"#{quote(headings[-1].replace(' ', '_'))}" if headings else ""
            chapters.append(Chapter(headings, section, text, url + anchor))
        for listing in Wikicode(nodes).filter_templates():
            name = line_of(listing.name)
            if is_among(name, "listings") and name.lower() != "event":
                fields = fields_of(listing)
                kind = meaning_of(fields.get("type", name), "sections")
                add_listing(batch, fields, Section(kind or section), page.title, url, CREDIT)
    return Guide(
        source=f"wikivoyage:{edition}:{page.title}",
        title=page.title,
        language={"en": Language.EN, "vi": Language.VI}.get(str(edition)),
        centre=next(filter(None, map(_centre, code.filter_templates(recursive=False))), None),
        chapters=chapters,
        batch=batch,
        credit=CREDIT,
    )


def _parts(code: Wikicode) -> Iterator[tuple[tuple[str, ...], list[Node]]]:
    """What stands under each heading, with the headings above it."""
    open_headings: dict[int, str] = {}
    nodes: list[Node] = []
    for node in (*code.nodes, Heading("", 1)):
        if not isinstance(node, Heading):
            nodes.append(node)
            continue
        if not any(is_among(heading, "left_out") for heading in open_headings.values()):
            yield tuple(filter(None, open_headings.values())), nodes
        open_headings = {level: text for level, text in open_headings.items() if level < node.level}
        open_headings[node.level], nodes = line_of(node.title)[:80], []


def _section(headings: tuple[str, ...]) -> Section:
    """That of the main heading. The climate alone is a subheading with a section of its own."""
    named = [meaning_of(heading, "sections") for heading in headings] or [Section.OVERVIEW]
    return Section.WHEN_TO_GO if Section.WHEN_TO_GO in named else Section(named[0] or Section.PRACTICAL)


def _centre(template: Template) -> Coordinates | None:
    if not is_among(line_of(template.name), "positions"):
        return None
    fields, unnamed = fields_of(template), [line_of(field.value) for field in template.params if not field.showkey]
    return position_of(*unnamed[:2]) if len(unnamed) > 1 else position_of(fields.get("lat", ""), fields.get("lng", ""))
