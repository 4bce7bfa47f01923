"""Who travels: "2 người lớn 1 trẻ em", "với vợ", "party of seven", "Mum's 82"."""

from dataclasses import dataclass

from domain.i18n import Language
from domain.requests.model import Constraint
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Found, Sentence

_CHILDHOOD_ENDS, _OLD_AGE = 15, 60
_NEEDS = {"child": Constraint.CHILD_FRIENDLY, "elder": Constraint.ELDERLY_FRIENDLY}
_FILLER = r"(?:(?!of )[a-z]+ |NEEDS:\w+ )?"  # "two young kids"
_A_SCHOOL_CLASS = 8
_TOTAL = r"(?:GROUP|nha) (?:co |gom |of )?(\d+) (?![/-] )|for (\d+) (?=[A-Z,.]|(?:on|for|this|please|starting) |$)"
_BESIDE_THE_SPEAKER = r"SELF (?:AND|\+) |AND SELF |WITH (?:my (?:[^ ]+ ){0,5}KIN:\w+|(?:a )?KIN:(?:adult|elder)) "
_AGES = (
    r"(?:(\d\d?) (?:AND|,|\+) )?(\d\d?) (?:- )?(?:AGE|years|yrs) ",
    r"(?:AGED|SELF|KIN:\w+ ,|KIN:\w+|mums|moms|dads|u|ngoai) (?:PART:\d+ )?(\d\d?) "
    r"(?:s |(?:AND|\+) (\d\d?) )?(?=[,.] |AND |BUT |WITH |$)",
    r"KINS:\w+ (?:, |are )(\d\d?) (?:AND|\+|,) (\d\d?) (?=[,.] |$)",
)


@dataclass(frozen=True, slots=True)
class Party:
    people: int | None  # when it is stated or certain
    likely: int | None  # "with my parents" is three at least
    needs: tuple[Constraint, ...]


def read_party(sentence: Sentence) -> Party:
    for at, _ in list(sentence.each("KIN", "KINS")):
        if sentence.kind(at - 1) == "NOT" or (sentence.kind(at - 2) == "NOT" and is_negated(sentence, at)):
            sentence.mark(at, at + 1, "PLAIN")
    needs = [_NEEDS[term.value] for _, term in sentence.each("KIN", "KINS") if term.value in _NEEDS]
    ages = _ages(sentence)
    if ages and min(ages) >= 18 and not any(term.value == "child" for _, term in sentence.each("KINS")):
        needs = [need for need in needs if need is not Constraint.CHILD_FRIENDLY]  # "my daughter, 25"
    needs += [_NEEDS["child" if age < _OLD_AGE else "elder"] for age in ages if not _CHILDHOOD_ENDS < age < _OLD_AGE]
    count, certain = _count(sentence)
    return Party(count if certain else None, None if certain else count, tuple(dict.fromkeys(needs)))


def _ages(sentence: Sentence) -> list[int]:
    ages = [0 for _ in sentence.take(r"\d\d? (?:- )?MONTH (?:- )?(?:old|AGE) ", "YEARS")]
    for pattern in _AGES:
        for found in sentence.find(pattern):
            if sentence.kind(found.start) == "SELF" and sentence.language is not Language.EN:
                continue
            ages += [int(age) for age in found.groups if age]
            start = found.start + sentence.kind(found.start).startswith("KIN")
            sentence.mark(start, found.end, "YEARS")
            # "a 5 year old" is someone, where "a 5 year old son" only describes someone.
            if sentence.kind(start - 1) in ("a", "an", "my", "our") and not sentence.kind(found.end).startswith("KIN"):
                sentence.mark(start, start + 1, "KIN:child" if ages[-1] < 18 else "KIN:adult")
    return ages


def _count(sentence: Sentence) -> tuple[int | None, bool]:
    """The size of the party, and whether it is certain. A stated total beats a sum of the parts."""
    persons = sentence.take(rf"(?:\d+ (?:-|TO) )?(\d+) {_FILLER}PERSON |PERSON : (\d+) ", "PARTY")
    adults = sentence.take(r"(\d+) (?:x )?ADULT ", "PARTY")
    couples = sentence.take(r"(?:(\d+) )?COUPLE ", "PARTY")
    counted = sentence.take(rf"(\d+) {_FILLER}KINS?:(\w+) ", "PARTY")
    totals = [_number(found) for found in sentence.take(_TOTAL, "PARTY")]
    if persons:
        totals.append(_total(sentence, persons, adults + couples, counted))
    if totals:
        return max(totals), True

    counted_roles = {found.groups[1] for found in counted}
    kin = {term.words[-1].bare: term.value for _, term in sentence.each("KIN") if term.value not in counted_roles}
    crowds = {term.value for _, term in sentence.each("KINS")} - counted_roles - set(kin.values())
    others = sum(map(_number, counted)) + len(kin) + 2 * len(crowds)
    if adults:
        return sum(map(_number, adults)) + others, not crowds
    if couples:
        return max(map(_in_couples, couples)) + others - list(kin.values()).count("partner"), not crowds
    if not others:
        return (1, True) if any(sentence.each("SOLO")) else (None, False)
    # "3 friends" are the party, but "with 3 friends" are the speaker's company.
    only_children = counted_roles == {"child"} and others < _A_SCHOOL_CLASS
    if not (kin or crowds or only_children or any(_is_company(sentence, found) for found in counted)):
        return others, True
    return others + 1, not crowds and _is_everyone(sentence, {*kin.values(), *counted_roles})


def _is_everyone(sentence: Sentence, roles: set[str]) -> bool:
    """Whether those named and the speaker are the whole party: so in "with my mum", but not in "with a baby"."""
    if any(term.words[-1].bare not in ("are", "were") for _, term in sentence.each("GROUP")):
        return False
    relatives = (term for _, term in sentence.each("KIN") if len(term.words) > 1)
    return bool(roles & {"partner", "friends"} or sentence.find(_BESIDE_THE_SPEAKER)) or any(
        term.value == "adult" or term.words[0].bare in ("my", "con") for term in relatives
    )


def _total(sentence: Sentence, persons: list[Found], adults: list[Found], counted: list[Found]) -> int:
    """There are five in "5 người, có 2 bé", and three in "2 người và 1 bé"."""
    found = max(persons, key=_number)
    if all(sentence.terms[each.end - 1].words[0].bare in ("nam", "nu", "men", "women") for each in persons):
        return sum(map(_number, persons))
    added = [each for each in counted if each.start == found.end + 1 and sentence.kind(found.end) in ("AND", "+")]
    if added and not adults:
        return _number(found) + sum(int(each.groups[0]) for each in counted)
    friends = sentence.terms[found.end - 1].words[0].bare in ("ban", "dua")
    return _number(found) + (friends and _is_company(sentence, found))


def _is_company(sentence: Sentence, found: Found) -> bool:
    before = [sentence.kind(found.start - step) for step in (1, 2, 3)]
    return "WITH" in before[:2] or "my" in before[:1] or ("SELF" in before[1:] and before[0] in ("AND", "+"))


def _in_couples(found: Found) -> int:
    """There are two in "2 vợ chồng", but four in "2 cặp" and "two couples"."""
    pairs = any(word in found.typed.lower() for word in ("cặp", "cap", "couples"))
    return 2 * int(found.groups[0] or 1) if pairs else 2


def _number(found: Found) -> int:
    return int(next(filter(None, found.groups)))
