"""Places that the text asks for and the catalog does not hold."""

from itertools import takewhile

from domain.i18n import Language
from domain.requests.text.sentence import NAME_KINDS, Sentence
from domain.requests.text.typos import is_strange
from domain.requests.text.words import is_syllable

_LONGEST_NAME = 4
_ENGLISH_ENDINGS = ("ing", "ings", "tion", "tions", "ly", "ed", "ies", "ness")  # a dictionary has places too
_LEADS = ("GO", "TO", "IN")
_JOINS = ("AND", "OR", "+", ",", "-", ">", "ALREADY")
_PLACES = (*NAME_KINDS, "UNKNOWN")
_NO_NAMES = (*_PLACES, "DATE", "LENGTH", "PARTY", "LIKE", "GO", "HUB", "HOTEL")


def read_unknown_places(sentence: Sentence, has_destination: bool) -> tuple[str, ...]:
    """Run it last: what the other readers have taken is no name."""
    names: dict[str, None] = {}
    # They tell nothing in A Text Typed Like This.
    capitals_tell = len(sentence.terms) < 6 or any(term.typed.islower() for term in sentence.terms)
    start = 0
    while start < len(sentence.terms):
        end = _end_of_name(sentence, start, capitals_tell)
        if end > start and _is_a_place(sentence, start, end, has_destination, capitals_tell):
            names[sentence.typed(start, end)[:80]] = None
            sentence.mark(start, end, "UNKNOWN")
        start = max(end, start + 1)
    return tuple(names)


def _end_of_name(sentence: Sentence, start: int, capitals_tell: bool) -> int:
    terms = sentence.terms[start : start + _LONGEST_NAME + 1]
    if terms[0].kind == "ELSEWHERE":
        return start + 1
    odd = [is_strange(term, sentence.language) and len(term.symbol) > 1 for term in terms]
    # A Vietnamese name is made of everyday words, and only its capitals tell.
    proper = len(list(takewhile(lambda term: term.capitalised and term.kind not in _NO_NAMES, terms)))
    opens_a_name = capitals_tell and (terms[0].symbol.islower() or terms[0].kind == "PLAIN")
    if opens_a_name and proper > 1 and (any(odd[:proper]) or sentence.language is not Language.EN):
        return start + proper
    return start + len(list(takewhile(bool, odd)))


def _is_a_place(sentence: Sentence, start: int, end: int, has_destination: bool, capitals_tell: bool) -> bool:
    lead = start - 1 - (sentence.kind(start - 1) == "TITLE")
    before, after = sentence.kind(lead), sentence.kind(end)
    if before in ("FROM", "NOT", "DONE", "STAYING", "NAMED") or after == "NAMED" or end - start > _LONGEST_NAME:
        return False
    if sentence.kind(start) == "ELSEWHERE":
        return before not in ("RETURN", "PERSON", "our", "my") and sentence.kind(lead - 1) not in ("RETURN", "flight")
    terms = sentence.terms[start:end]
    proper = capitals_tell and all(term.capitalised for term in terms) and (before != "." or end - start > 1)
    foreign = not all(is_syllable(term.symbol) for term in terms)
    timed = after in ("LENGTH", "DATE") or (after in (",", "for", "IN") and sentence.kind(end + 1) == "LENGTH")
    closed = timed or after in (".", ",")
    listed = (before in _JOINS and sentence.kind(lead - 1) in (*_PLACES, "AND")) or (
        after in _JOINS and sentence.kind(end + 1) == "PLACE"
    )
    if proper and has_destination and before == "IN":
        return "at" not in sentence.typed(lead, lead + 1).lower()  # one stays "at" a hotel
    if proper:
        alone = not has_destination and closed and before in (".", "LENGTH")
        return before in _LEADS or listed or alone or (timed and before not in ("WITH", "AND"))
    is_verb = before == "TO" and sentence.kind(start - 2) in ("WANT", "PLAIN")
    if sentence.language is Language.EN and (is_verb or terms[-1].symbol.endswith(_ENGLISH_ENDINGS)):
        return False
    if has_destination:
        return foreign and listed and (before in ("AND", "+") or after in ("AND", "+")) and (closed or before == ".")
    alone = before in (".", "LENGTH") and (timed or after == ".")
    return alone or (before in _LEADS and (closed or foreign or end - start > 1))
