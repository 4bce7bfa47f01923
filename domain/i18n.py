from dataclasses import dataclass
from enum import StrEnum


class Language(StrEnum):
    VI = "VI"
    EN = "EN"


@dataclass(frozen=True, slots=True)
class Text:
    """The same words in both languages."""

    vi: str
    en: str

    def of(self, language: Language) -> str:
        return self.vi if language is Language.VI else self.en


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the traveller should know: a fallback taken, a guess made, a wish not met."""

    code: str
    message: str
