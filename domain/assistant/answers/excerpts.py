"""Narrows a document's passage to the lines that answer a question."""

import re
from itertools import pairwise

from domain.i18n import Language
from domain.retrieval.question import read_question
from domain.retrieval.terms import terms_of

_FIELD = re.compile(r"[^\W\d][^:.]{0,40}:(?!\d\d\b)")
_HAS_A_VALUE = re.compile(r"\d|:\s*\S|\.\s*$")
LONGEST_ROW = 60  # characters; a longer line is prose


def narrow_excerpt(text: str, question: str, language: Language) -> str:
    """One unbroken stretch of `text`. Prose stays whole, since its next sentence may hold the condition."""
    entries = _entries(text)
    terms = [set(terms_of(entry)) for entry in entries]
    scores = [0.0] * len(entries)
    for word in read_question(question, language).words:
        holders = [at for at, own in enumerate(terms) if not own.isdisjoint(word.factors)]
        for at in holders:
            scores[at] += 1 / len(holders)
    kept = [at for at, score in enumerate(scores) if score and score >= max(scores) / 2]
    if not kept:
        return text
    is_a_heading = not _HAS_A_VALUE.search(entries[kept[-1]].strip().splitlines()[-1])
    return "".join(entries[kept[0] : None if is_a_heading else kept[-1] + 1]).strip()


def _entries(text: str) -> list[str]:
    """Each field or row, with the lines that carry it on."""
    lines = text.splitlines(keepends=True)
    entries = lines[:1]
    for before, line in pairwise(lines):
        own = line.strip()
        is_a_row = own[:1].isupper() and len(own) <= LONGEST_ROW and not own.endswith(".")
        if _FIELD.match(own) or (is_a_row and _HAS_A_VALUE.search(before)):
            entries.append(line)
        else:
            entries[-1] += line
    return entries
