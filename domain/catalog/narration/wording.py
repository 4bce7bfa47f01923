import re
from collections.abc import Sequence
from typing import Any

import data
from domain.i18n import Language


def words(language: Language) -> dict[str, Any]:
    table: dict[str, Any] = data.table("vocabulary/narration")[language.lower()]
    return table


def say(key: str, language: Language, **values: object) -> str:
    return str(words(language)[key]).format(**values)


def counted(forms: str, count: int) -> str:
    return forms.split("|")[0 if count == 1 else -1]


def listed(items: Sequence[str], language: Language) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {say('and', language)} {items[-1]}"


def with_units_in_full(text: str, language: Language) -> str:
    units = words(language)["units"]

    def in_full(found: re.Match[str]) -> str:
        article, figure, unit = found[1] or "", found[2], units[found[3]]
        if article and language is Language.EN and not re.match(r" (from|to|of|away|by)\b", text[found.end() :]):
            return f"{article}{figure} {counted(unit, 1)}"  # "a 150 metre bridge"
        return f"{article}{figure} {counted(unit, 1 if figure == '1' else 2)}"

    return re.sub(
        rf"(\b(?:[Aa]n?|[Tt]his|[Tt]he|[Ii]ts) )?(\d(?:[\d.,]*\d)?) ?({'|'.join(units)})(?!\w)", in_full, text
    )
