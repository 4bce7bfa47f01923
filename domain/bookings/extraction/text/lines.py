"""Text as lines in which each value follows its label, whatever the layout was."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.bookings.extraction.text.words import any_of, bare, vocabulary

LONGEST_LINE = 2000
_LASTING = ("aside", "issued", "check_in", "check_out", "pick_up", "drop_off", "total", "price")

_TOPICS = {
    re.sub("[- ]", "", bare(words)): topic for topic, labels in vocabulary()["labels"].items() for words in labels
}
_LABEL = re.compile(any_of(words for labels in vocabulary()["labels"].values() for words in labels))
_ADDRESS = re.compile(r"<?(?:https?://|www\.)\S+|(?<!\S)\S+@\S+")
_MAIL_HEADER = re.compile(r"(?i)[>\s*]*(?:(?:subject|chủ đề|tiêu đề):|(?:from|to|từ|tới|đến):.*@)")
_MAIL_DATE = re.compile(r"(?i)^(?:date|ngày):")
_QUOTE_MARKS = re.compile(r"^(?:\s*>)+|\*")
_CELL_BREAK = re.compile(r" *[\t|][\t| ]*| {3,}")


@dataclass(frozen=True, slots=True)
class Label:
    topic: str
    start: int
    end: int
    heads_cell: bool  # and so is a field's name rather than a word in a sentence


@dataclass(frozen=True, slots=True)
class Line:
    page: int
    original: str
    text: str
    labels: tuple[Label, ...]

    def topic_at(self, column: int) -> str | None:
        """A small word does not undo a label: "cancel by date", "check-in: from 14:00"."""
        topic = None
        for label in self.labels:
            if label.end > column:
                break
            if label.topic == "when":
                yields = topic is not None and not (label.heads_cell and self.text[label.end :].startswith(":"))
            else:
                yields = label.topic in ("start", "end") and not label.heads_cell and topic in _LASTING
            topic = topic if yields else label.topic
        return topic

    def values_of(self, topic: str) -> Iterator[str]:
        for label in self.labels:
            after = re.match(r"(?:/[^:\t]{1,30}| ?\([^:\t]{1,30}\))?\.? ?[:\t]\s*([^\t]+)", self.text[label.end :])
            if label.topic == topic and after and (label.heads_cell or ":" in after[0]):
                yield after[1].strip()


def lines_of(pages: Sequence[tuple[int, str]]) -> list[Line]:
    rows = [
        (page, original, _cells(original[:LONGEST_LINE]))
        for page, text in pages
        for original in text.split("\n")
        if re.search(r"\w", original)
    ]
    lines: list[Line] = []
    heads: list[str] = []
    for number, (page, original, cells) in enumerate(rows):
        if any(_MAIL_HEADER.match(near) for _, near, _ in rows[max(0, number - 1) : number + 2]):
            cells = [_MAIL_DATE.sub("Sent:", cell) for cell in cells]  # a forwarded mail's own date
        if _is_head_row(cells):
            heads, cells = cells, cells if len(cells) == 1 else []
        elif heads and len(cells) == len(heads) and not _names_field(cells[0]):
            cells = [f"{head.rstrip(': ')}: {cell}" for head, cell in zip(heads, cells, strict=True)]
            heads = heads if len(heads) > 1 else []
        elif len(heads) == 1 and cells and not _names_field(cells[0]):
            cells, heads = [f"{heads[0].rstrip(': ')}: {cells[0]}", *cells[1:]], []
        elif len(heads) < 3 or not re.search(r"\d", original):
            heads = []
        if len(cells) > 1 and _is_head_row(cells[-1:]):
            heads = cells[-1:]  # a label whose value was wrapped onto the next line
        text = "\t".join(cells)
        lines.append(Line(page, original, text, _labels(text)))
    return lines


def _cells(line: str) -> list[str]:
    cells = _CELL_BREAK.split(_QUOTE_MARKS.sub("", _ADDRESS.sub("", line)).strip())
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _labels(text: str) -> tuple[Label, ...]:
    plain = bare(text)
    return tuple(
        Label(_TOPICS[re.sub("[- ]", "", found[0])], *found.span(), bool(_opens_cell(plain, found.start())))
        for found in _LABEL.finditer(plain)
    )


def _opens_cell(plain: str, column: int) -> bool:
    return not any(map(str.isalpha, plain[plain.rfind("\t", 0, column) + 1 : column]))


def _names_field(cell: str) -> bool:
    return bool(re.match(r"[^\d:]{1,40}:", cell))


def _is_head_row(cells: list[str]) -> bool:
    """Labels, in one language or two, and no values."""
    if any(re.search(r"\d|:.", cell) for cell in cells):
        return False
    labels = sum(bool(_LABEL.fullmatch(re.split(r" ?[/(:.]", bare(cell))[0])) for cell in cells)
    alternating = len(cells) == 4 and not _LABEL.match(bare(cells[-1]))  # From | Huế | To | Vinh
    return labels >= 3 or labels == len(cells) > 0 or (labels == 2 and not alternating)
