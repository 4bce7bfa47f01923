"""Quoting a source word for word."""

from collections.abc import Iterable

from domain.assistant.replies import Action, Citation, Reply
from domain.assistant.wording import Translator, paragraphs
from domain.i18n import Language, Notice
from domain.retrieval.passages import Passage

MOST_QUOTES = 2
NEARLY_AS_RELEVANT = 0.05  # as the best passage


def citation_of(passage: Passage) -> Citation:
    return Citation(title=passage.title, excerpt=passage.text, url=passage.url, credit=passage.credit)


def withdrawn_reply(id: str, language: Language) -> Reply:
    """What stands in place of a reply once a document that it cited is deleted."""
    notice = Translator(language).notice("DOCUMENT_DELETED")
    return Reply(id=id, text=notice.message, action=Action.ACKNOWLEDGE, found=False, notices=(notice,))


def quote(
    say: Translator, found: Iterable[Passage | None], lead: str | None = None, notices: tuple[Notice, ...] = ()
) -> Reply:
    """A guide may lack a section, and then the lead stands alone."""
    passages = list(filter(None, found))
    quotes = [
        say("quote" if each.language is say.language else "foreign_quote", title=each.title, text=each.text, number=at)
        for at, each in enumerate(passages, 1)
    ]
    return Reply(text=paragraphs(lead, *quotes), citations=tuple(map(citation_of, passages)), notices=notices)
