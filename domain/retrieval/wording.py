import data
from domain.i18n import Language, Notice
from domain.retrieval.passages import Section


def say(key: str, language: Language, **values: object) -> str:
    text: str = data.table("vocabulary/knowledge")["wording"][key][language.lower()]
    return text.format(**values)


def section_name(section: Section, language: Language) -> str:
    name: str = data.table("vocabulary/knowledge")["sections"][section][language.lower()]
    return name


def searched_by_words(language: Language) -> Notice:
    return Notice("SEARCHED_BY_WORDS", say("SEARCHED_BY_WORDS", language))


def not_reranked(language: Language) -> Notice:
    return Notice("NOT_RERANKED", say("NOT_RERANKED", language))
