"""Mending misspelt names and keywords."""

from rapidfuzz.distance import OSA

from domain.catalog.atlas import Atlas
from domain.catalog.destination import Destination
from domain.catalog.names import SINCE_2025
from domain.i18n import Language
from domain.requests.text import vocabulary
from domain.requests.text.gazetteer import NameIndex, is_elsewhere
from domain.requests.text.lexicon import Phrase
from domain.requests.text.sentence import NAME_KINDS, Term
from domain.requests.text.words import is_syllable
from domain.text.normalize import squeeze

_LONGEST_NAME = 4  # in terms


def correct_typos(terms: list[Term], gazetteer: NameIndex, language: Language | None) -> list[Term]:
    strange = [is_strange(term, language) for term in terms]
    result, start = [], 0
    while start < len(terms):
        ends = (end for end in range(start + 1, min(start + _LONGEST_NAME, len(terms)) + 1) if any(strange[start:end]))
        options = [(*found, end) for end in ends if (found := _nearest(terms, start, end, gazetteer))]
        if options:
            _, phrases, end = min(options, key=lambda option: (option[0], -option[2]))
            words = tuple(word for term in terms[start:end] for word in term.words)
            result.append(Term(phrases[0].symbol, words, tuple(phrases), mended=True))
        else:
            end = start + 1
            result.append(terms[start])
        start = end
    return result


def perhaps_meant(name: str, atlas: Atlas) -> list[Destination]:
    """Those that an unknown name could be a slip for. Bangkok is none for Bản Giốc, nor Nairobi for Napoli."""
    typed = squeeze(name[:80])

    def is_near(known: str) -> bool:
        slips = max(1, (len(typed) + 2 * (known[:1] == typed[:1])) // 4)
        is_cut_short = min(len(known), len(typed)) > 3 and (known.startswith(typed) or typed.startswith(known))
        return is_cut_short or OSA.distance(typed, known) <= slips

    nearest = [] if is_elsewhere(name) else atlas.nearest_names(name)
    alike = [place for place in nearest if any(is_near(squeeze(each)) for each in place.names)]
    return [place for place in alike if not place.id.endswith(SINCE_2025)] or alike


def is_strange(term: Term, language: Language | None) -> bool:
    """Whether it is a word that we do not know."""
    if not (term.symbol.isalpha() and term.symbol.islower()):
        return False
    languages = [language] if language is Language.EN else list(Language)
    return not any(vocabulary.is_ordinary(term.words[0], each) for each in languages)


def _nearest(terms: list[Term], start: int, end: int, gazetteer: NameIndex) -> tuple[float, list[Phrase]] | None:
    run = terms[start:end]
    words = [word for term in run for word in term.words]
    key = "".join(word.bare for word in words)
    if len(key) < 3 or not key.isalpha() or any(term.kind in NAME_KINDS for term in run):
        return None
    may_be_vietnamese = sum(is_syllable(word.bare) for word in words) > 1  # as "ho chi min" is
    if all(map(vocabulary.is_english, words)) and not may_be_vietnamese:
        return None  # "stopping" is no slip for "shopping"
    misspelt = not all(is_syllable(word.bare) for word in words)
    if not (misspelt or _stands_as_a_place(terms, start, end)):
        return None  # good syllables near a name are mostly just other words
    slips = 0 if len(key) < 5 else 1 if len(key) < 10 or not misspelt else 2
    # Among hundreds of foreign names, some are a slip away from any word.
    may_be_abroad = misspelt and _stands_as_a_place(terms, start, end) and not _names_a_place_at_home(terms, gazetteer)
    # A short word that we do not know is a slip away from some name too.
    may_be_a_name = len(key) > 6 or len(words) > 1 or words[0].typed.istitle() or _stands_as_a_place(terms, start, end)
    found = [gazetteer.names.nearest(key, slips), vocabulary.mendable().nearest(key, 1) if misspelt else None]
    for distance, phrases in sorted(filter(None, found), key=lambda option: option[0]):
        # A site's short name has too many neighbours, and one word fewer means that a stray word was swallowed.
        kept = [
            entry
            for entry in phrases
            if not entry.doubtful
            and (entry.language is not None or may_be_a_name or sorted(key) == sorted(entry.key))
            and (entry.symbol not in gazetteer.abroad or (may_be_abroad and entry not in gazetteer.homonyms))
            and (not entry.symbol.startswith("SITE") or len(key) > 7 or (misspelt and len(words) == len(entry.breaks)))
            and (entry.language is None or len(key) > 6 or sorted(key) == sorted(entry.key))
            and (len(words) <= len(entry.breaks) or distance == 0)
        ]
        if kept:
            return distance / len(key), kept
    return None


def _stands_as_a_place(terms: list[Term], start: int, end: int) -> bool:
    led = start == 0 or terms[start - 1].kind in ("GO", "TO", "IN", "FROM")
    closed = end == len(terms) or not terms[end].symbol.isalpha()
    return (led and closed) or all(term.capitalised for term in terms[start:end])


def _names_a_place_at_home(terms: list[Term], gazetteer: NameIndex) -> bool:
    return any(term.kind in ("PLACE", "SITE") and term.symbol not in gazetteer.abroad for term in terms)
