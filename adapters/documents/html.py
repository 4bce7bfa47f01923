"""A web page's text and its schema.org items. Nothing that it links to is fetched."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from adapters.documents.text import tidy
from domain.bookings.extraction.contents import DocumentPage, Json
from domain.bookings.extraction.standards.values import objects

_UNSEEN = {"script", "style", "head", "template"}
_BLOCK = re.compile(r"p|div|br|hr|tr|table|h\d|li|ul|ol|dl|dt|dd|pre|blockquote|section|article|header|footer|address")


def html_page(markup: str) -> DocumentPage:
    # The parser would drop whatever follows </html>, and a forwarded mail has several.
    markup = re.sub(r"(?i)</(?:html|body)\s*>", "", markup)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    if root is None:
        return DocumentPage("")
    scripts = [script.text or "" for script in root.iter("script") if "ld+json" in script.get("type", "").lower()]
    items = [*(item for script in scripts for item in json_items(script)), *_microdata(root)]
    lines = (re.sub(r" *\t *", "\t", line).strip() for line in tidy(_text(root)).split("\n"))
    return DocumentPage("\n".join(filter(None, lines)), tuple(items))


def json_items(text: str) -> Iterator[Json]:
    """Every object at the top, forgiving the commas that senders add or forget."""
    text = re.sub(r'("(?:[^"\\]|\\.)*+")|,\s*(?=[}\]])', lambda found: found[1] or "", text)
    position = 0
    with suppress(ValueError, RecursionError):
        while (position := text.find("{", position)) >= 0:
            item, position = json.JSONDecoder(strict=False).raw_decode(text, position)
            yield from objects(item)


def _text(element: etree._Element, preformatted: bool = False) -> str:
    if element.tag in _UNSEEN:
        return ""
    preformatted = preformatted or element.tag == "pre"

    def flowed(text: str | None) -> str:
        return text or "" if preformatted else re.sub(r"\s+", " ", text or "")

    if element.tag == "tr":
        return _row([_text(cell).strip() for cell in element])
    inner = flowed(element.text)
    for child in element:
        inner += _text(child, preformatted) + flowed(child.tail)
    return f"\n{inner}\n" if _BLOCK.fullmatch(str(element.tag)) else inner


def _row(cells: list[str]) -> str:
    """Cells stand side by side, each on one line; unless the table only lays out the page."""
    stacks = [[line.strip() for line in cell.split("\n") if line.strip()] for cell in cells if cell]
    if len(stacks) > 1 and all(len(stack) <= 3 and "\t" not in "".join(stack) for stack in stacks):
        return "\n" + "\t".join(" ".join(stack) for stack in stacks) + "\n"
    return "\n" + "\n".join(cells) + "\n"


def _microdata(root: etree._Element) -> list[Json]:
    items: list[Json] = []
    scopes: dict[etree._Element, Json] = {}
    for element in root.iter():
        value: Json | str | None = None
        if element.get("itemscope") is not None:
            value = scopes[element] = {"@type": element.get("itemtype")}
        if not (names := element.get("itemprop", "").split()):
            items += objects(value)
            continue
        # A block inside <p itemscope> closes the paragraph, which leaves its properties outside their item.
        owner = next(
            (scopes[above] for above in element.iterancestors() if above in scopes), items[-1] if items else {}
        )
        stated = element.get("content") or element.get("datetime") or element.get("href")
        for name in names:
            owner.setdefault(name, []).append(value or stated or _text(element))
    return items
