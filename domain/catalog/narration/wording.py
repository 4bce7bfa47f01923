import re

from domain.i18n import Language, Messages

MESSAGES = Messages("narration")
say = MESSAGES.say
_UNITS = Messages("narration.units")


def with_units_in_full(text: str, language: Language) -> str:
    def in_full(found: re.Match[str]) -> str:
        article, figure, unit = found[1] or "", found[2], found[3]
        if article and language is Language.EN and not re.match(r" (from|to|of|away|by)\b", text[found.end() :]):
            return f"{article}{figure} {_UNITS.counted(unit, 1, language)}"  # "a 150 metre bridge"
        return f"{article}{figure} {_UNITS.counted(unit, 1 if figure == '1' else 2, language)}"

    return re.sub(
        rf"(\b(?:[Aa]n?|[Tt]his|[Tt]he|[Ii]ts) )?(\d(?:[\d.,]*\d)?) ?({'|'.join(_UNITS.entries)})(?!\w)", in_full, text
    )
