"""What a passage must hold to answer a question, however near it is in meaning.

A passage about a cave is very near to "Are there lockers at the cave?" and to "How much is the ticket?".
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import data
from domain.i18n import Language
from domain.retrieval.passages import Passage
from domain.retrieval.question import LONGEST_PHRASE, phrases_in
from domain.retrieval.terms import exact, runs_of

Phrases = frozenset[tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Requirement:
    cues: Phrases
    is_met_by: Callable[[str], object]
    of_documents: bool = False


def requirements_of(question: str, language: Language) -> list[Requirement]:
    asked = _phrases_of(question)
    return [requirement for requirement in _demands(language) if requirement.cues & asked]


def meets(passage: Passage, requirements: Sequence[Requirement]) -> bool:
    text = "\n".join(f"{each.title}\n{each.text}" for each in (passage, passage.translation) if each)
    return all(requirement.is_met_by(text) for requirement in requirements)


@cache
def _demands(language: Language) -> list[Requirement]:
    vocabulary = data.table("vocabulary/knowledge_demands")
    subjects = [
        Requirement(_listed(line, language), partial(_names, _listed(line, Language.VI)))
        for line in vocabulary["subjects"]
    ]
    return subjects + [
        Requirement(
            _listed(kind["cues"], language), re.compile(kind["pattern"]).search, kind.get("of_documents", False)
        )
        for kind in vocabulary["kinds"].values()
    ]


def _listed(line: str, language: Language) -> Phrases:
    return frozenset(tuple(map(exact, phrase)) for phrase in phrases_in(line, language))


def _names(phrases: Phrases, text: str) -> bool:
    return not phrases.isdisjoint(_phrases_of(text))


def _phrases_of(text: str) -> Phrases:
    runs = [tuple(map(exact, run)) for run in runs_of(text)]
    return frozenset(
        run[at : at + size] for run in runs for at in range(len(run)) for size in range(1, LONGEST_PHRASE + 1)
    )
