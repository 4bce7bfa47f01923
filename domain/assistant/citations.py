"""Quoting a source word for word."""

from collections.abc import Sequence

from domain.assistant.replies import Citation, Reply
from domain.assistant.wording import Translator, paragraphs
from domain.i18n import Notice
from domain.retrieval.passages import Passage


def citation_of(passage: Passage) -> Citation:
    return Citation(title=passage.title, excerpt=passage.text, url=passage.url, credit=passage.credit)


def quote(
    say: Translator, passages: Sequence[Passage], lead: str | None = None, notices: tuple[Notice, ...] = ()
) -> Reply:
    quotes = [
        say("quote" if each.language is say.language else "foreign_quote", title=each.title, text=each.text, number=at)
        for at, each in enumerate(passages, 1)
    ]
    return Reply(text=paragraphs(lead, *quotes), citations=tuple(map(citation_of, passages)), notices=notices)
