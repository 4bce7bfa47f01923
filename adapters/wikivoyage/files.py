"""Pages from a MediaWiki XML dump, plain or compressed, or from a file of one page's wikitext."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from adapters.charsets import decode
from adapters.importers.values import clean
from adapters.wikivoyage.guides import MAX_BYTES, WikiPage
from domain.errors import LotrinhError


def pages_in(path: Path, is_wanted: Callable[[str], bool]) -> Iterator[WikiPage]:
    """Of a dump, only the articles whose title is wanted."""
    try:
        with _opened(path) as file:
            is_dump = b"<mediawiki" in file.read(1024).replace(b"\0", b"")
            file.seek(0)
            yield from _articles(file, is_wanted) if is_dump else [_page(path, file.read(2 * MAX_BYTES))]
    except etree.XMLSyntaxError as error:
        raise LotrinhError(
            f"Cannot read {path.name}: the dump is damaged or cut short at line {error.lineno}."
        ) from None
    except (OSError, EOFError, zlib.error) as error:
        raise LotrinhError(f"Cannot read {path.name}: {getattr(error, 'strerror', None) or error}.") from None


def _opened(path: Path) -> BufferedIOBase:
    with path.open("rb") as file:
        start = file.read(3)
    return bz2.open(path) if start == b"BZh" else gzip.open(path) if start[:2] == b"\x1f\x8b" else path.open("rb")


def _articles(file: BufferedIOBase, is_wanted: Callable[[str], bool]) -> Iterator[WikiPage]:
    edition = None
    for _, element in etree.iterparse(file, tag=("{*}dbname", "{*}page"), resolve_entities=False):
        if wiki := re.fullmatch("([a-z]{2,3})wikivoyage", element.text or ""):
            edition = wiki[1]
        title, texts = clean(element.findtext("{*}title") or ""), element.findall("{*}revision/{*}text")
        is_article = element.findtext("{*}ns") in ("0", None) and element.find("{*}redirect") is None
        if title and texts and is_article and is_wanted(title):
            yield WikiPage(title, texts[-1].text or "", edition)
        element.clear()


def _page(path: Path, raw: bytes) -> WikiPage:
    """Its name is its title, with the edition if you like: Hoi_An.en.wikitext."""
    name = re.sub(r"(\.(wikitext|wikicode|wiki|mediawiki|txt|gz|bz2))+$", "", path.name, flags=re.IGNORECASE)
    title, edition = (named[1], named[2]) if (named := re.fullmatch(r"(.+)\.([a-z]{2})", name)) else (name, None)
    if (text := decode(raw, ())) is None:
        raise LotrinhError(f"Cannot read {path.name}: it is not Unicode text. Save it as UTF-8.")
    return WikiPage(clean(unquote(title).replace("_", " ")), str(text), edition, is_asked_for=True)
