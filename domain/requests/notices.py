from collections.abc import Mapping
from dataclasses import dataclass

import data
from domain.i18n import Language, Notice


@dataclass(frozen=True, slots=True)
class Guess:
    """A notice that waits for the traveller's language. It is dropped when a field overrules what it is `about`."""

    wording: str
    about: str
    values: Mapping[str, str]

    def notice(self, language: Language) -> Notice:
        entry = data.table("vocabulary/requests_notices")[self.wording]
        return Notice(entry["code"], entry[language.lower()].format_map(self.values))
