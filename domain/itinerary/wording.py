import data
from domain.i18n import Language, Notice


def say(key: str, language: Language, **values: object) -> str:
    text: str = data.table("vocabulary/plans")[key][language.lower()]
    return text.format(**values)


def notice(code: str, language: Language, **values: object) -> Notice:
    return Notice(code, say(code, language, **values))


def counted(key: str, count: int, language: Language) -> str:
    """ "3 days", "1 day". English wordings give the singular and the plural, parted by a bar."""
    forms = say(key, language, count=count).split("|")
    return forms[0] if count == 1 else forms[-1]


def listed(names: list[str], language: Language, most: int = 5) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > most + 1:
        names = [*names[:most], say("others", language, count=len(names) - most)]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} {say('and', language)} {names[-1]}"
