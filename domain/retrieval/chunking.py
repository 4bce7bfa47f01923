"""Cuts text into passages. Each is a stretch of the text exactly as it stands, so that it can be quoted."""

import math
import re
from collections.abc import Iterator, Sequence

import data
from domain.retrieval.passages import DocumentPassage
from domain.text.normalize import fold

USUAL_CHARACTERS = 600
SLACK = 200
LONGEST_HEADING = 60

_SENTENCE_END = r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b(?:St|Mt|Dr|TP|Tp|No)\.)\s+(?![a-z])"
_SEAMS = [re.compile(seam) for seam in (r"\n\s*\n", r"\n", _SENTENCE_END, r"(?<=[;,。])\s*(?!\d)", r"\s")]
_ORNAMENT = re.compile(r"^(?:[\s#*_=•■-]|(?:\d{1,2}|[IVX]{1,4})[.)]\s)+|[\s#*_=:-]+$")


def split_into_chunks(text: str) -> Iterator[str]:
    """Of even length, each ending at the strongest seam within reach: a paragraph, a line, a sentence, a word."""
    text, start = text.strip(), 0
    while (left := len(text) - start) > USUAL_CHARACTERS + SLACK:
        aim = start + left // math.ceil(left / USUAL_CHARACTERS)
        near = ([seam.end() for seam in kind.finditer(text, aim - SLACK, aim + SLACK)] for kind in _SEAMS)
        end = min(next(filter(None, near), [aim]), key=lambda at: abs(at - aim))
        if piece := text[start:end].strip():
            yield piece
        start = end
    if piece := text[start:].strip():
        yield piece


def passages_of_document(document_id: str, pages: Sequence[str]) -> list[DocumentPassage]:
    """A heading holds until the next one, on later pages too. No passage spans two pages."""
    passages = []
    heading = None
    for number, page in enumerate(pages, start=1):
        for own_heading, text in _parts_of(re.sub("[\x00\ud800-\udfff]", " ", page)):
            heading = own_heading or heading
            passages += [
                DocumentPassage(document_id=document_id, page=number, heading=heading, text=piece)
                for piece in split_into_chunks(text)
            ]
    return passages


def _parts_of(page: str) -> Iterator[tuple[str | None, str]]:
    heading: str | None = None
    lines: list[str] = []
    has_body = False
    for line in page.splitlines(keepends=True):
        found = _heading_in(line.strip(), after_gap=not lines or not lines[-1].strip())
        if found and has_body:
            yield heading, "".join(lines)
            lines, has_body = [], False
        heading = found or heading
        has_body |= bool(line.strip()) and _ORNAMENT.sub("", line[:200]) != found
        lines.append(line)
    yield heading, "".join(lines)


def _heading_in(line: str, after_gap: bool) -> str | None:
    """A line that is a heading, or the label that opens a clause: "Cancellation policy: free until…"."""
    label, _, rest = line[:200].partition(":")
    label = _ORNAMENT.sub("", label)
    if not label or len(label) > LONGEST_HEADING or re.search(r"\d|[.!?,;]$", label) or not label[0].isupper():
        return None
    subjects = data.table("vocabulary/knowledge")["document_headings"]
    is_known = len(label.split()) <= 7 and re.search(rf"\b({subjects})", fold(label))
    if rest.strip(" *_"):
        return label if is_known and (after_gap or len(rest) > 30 or len(label.split()) > 1) else None
    is_titled = label.isupper() or label.istitle() or line.endswith(":") or len(label.split()) <= 3
    is_set_off = line.startswith("#") or (after_gap and is_titled)
    return label if is_known or is_set_off else None
