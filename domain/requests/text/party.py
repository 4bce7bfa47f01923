"""Who travels: "2 người lớn 1 trẻ em", "với vợ", "party of seven", "Mum's 82"."""

import math
from dataclasses import dataclass

from domain.i18n import Language
from domain.requests.model import Constraint
from domain.requests.text.cues import cues_in
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import Found, Sentence, Term

_NAPS_END, _CHILDHOOD_ENDS, _MIDDLE_AGE, _OLD_AGE = 4, 15, 50, 65
_NEEDS = {"child": Constraint.CHILD_FRIENDLY, "elder": Constraint.ELDERLY_FRIENDLY}
_ADJECTIVE = r"(?:(?!(?:of|for|on|by|as|cho|co|gom|la) )[a-z]+|(?:NEEDS|LIKE|PACE|SPEND|MODE):\w+|PLAIN) "
_FILLER = rf"(?:{_ADJECTIVE}(?:(?:[,-] |AND )?{_ADJECTIVE}){{0,2}})?"  # "two fit and active adults"
_CALLED_OLD = {"gia", "tuoi", "cu", "old", "older", "senior", "seniors"}
_A = ("a", "an", "my", "our")
_A_PARENT = ("mum", "mom", "mother", "dad", "father", "me", "ma", "bo")
_A_FAMILY, _A_SCHOOL_CLASS = 4, 8
_TOTAL = (
    r"(?:GROUP|nha) (?:co |gom |of )?(\d+) (?![/-] |families )|for (\d+) (?=[A-Z,.]|(?:on|for|this|please|starting) |$)"
)
_BESIDE_THE_SPEAKER = r"SELF (?:AND|\+) |AND SELF |WITH (?:my (?:[^ ]+ ){0,5}KIN:\w+|(?:a )?KIN:(?:adult|elder)) "
_ELDERS_BESIDES = r"(?:AND|WITH|\+|KINS:parents ,) (?:my |our )?KINS:elder |KINS:elder (?:AND|WITH|\+|, KINS?:\w+) "
_ON_BEHALF = (
    r"(?:for|cho|tang|behalf of) (?:my |our )?(?:NEEDS:\w+ )?(?:KINS:(?:parents|elder) |\S+ AND (?:his|her) KIN:\w+ )"
)
_A_LIST_OF_ALL = r"(?:^|a )(?:KIN:adult|KINS?:elder|(?:PARTY )+PARTY) (?:,|-|AND|WITH) (?:their )?(?:KIN\S*|PARTY) "
_COMES_TOO = r"WITH (?:\S+ ){0,2}(?:KIN|PARTY)\S* |SELF (?:AND|\+) |(?:AND|\+|WITH) SELF |GROUP |we |us "
_ONE_PART = rf"(?:KINS?:\w+|COUPLE|ADULT|PERSON|SELF) (?:AND|\+|WITH|,(?= our| my)) (?:our |my )?\d+ {_FILLER}PERSON "
# A noun that we do not know is taken for people, unless it is one of the things that a request counts.
_THINGS = (
    r"hour|hr|min|minute|year|yr|km|\w*met(?:er|re)|mile|star|meal|breakfast|lunche|dinner|beer|coffee|dishe|room|"
    r"\w*bed|bedroom|hotel|base|stop|place|site|sight|spot|town|citie|village|region|river|\w*cent(?:er|re)|transfer|"
    r"flight|train|buse|seat|ticket|bag|suitcase|trip|outing|visit|ride|dive|round|classe|activitie|thing|option|"
    r"time|morning|afternoon|evening|highlight|attraction|destination|massage|restaurant|show|cruise|lesson|session"
)
_VI_THINGS = "tieng|gio|phut|h|bua|buoi|phong|xe|diem|noi|cho|chang|ve|mon|lan|sao|km|tinh|chuyen|suat|toi|sang|chieu"
_SOME_PEOPLE = (
    rf"(?:^|(?<=[,.] )|(?<=for )|(?<=GROUP ))([2-9]|\d\d) (?:{_ADJECTIVE}){{0,2}}?"
    rf"(?!(?:{_THINGS})s |this |plus |\w*(?:ous|ss) )[a-z]{{2,}}(?:s|men) "
    rf"|(?<=cho )([2-9]|\d\d) (?!(?:{_VI_THINGS}) )[a-z]+ "
)
_AGES = (
    r"(?:(?<=:child ), |AGED )(\d\d?) (?:,|TO|-) (\d\d?) (?:, (\d\d?) )?(?:(?:,|AND) (\d\d?) )?(?=[,.] |$)",
    r"(?:(\d\d?) (?:AND|,|\+) )?(\d\d?) (?:- )?(?:AGE|(?<!for \d )(?<!for \d\d )(?:years|yrs)(?! ago)) ",
    r"(?:AGED|SELF|KIN:\w+ ,|KIN:\w+|mums|moms|dads|u|ngoai|gan) (?:PART:\d+ )?(\d\d?) "
    r"(?:s |th (?!MONTH|of )|(?:(?:AND|\+) (\d\d?) )?(?=[,.] |AND |BUT |WITH |would |WANT |$))",
    r"KINS:\w+ (?:, |are )(\d\d?) (?:AND|\+|,) (\d\d?) (?=[,.] |AND |BUT |$)",
)


@dataclass(frozen=True, slots=True)
class Party:
    people: int | None  # when it is stated or certain
    likely: int | None  # "with my parents" is three at least
    needs: tuple[Constraint, ...]
    has_toddler: bool | None  # None when no child's age is given


def take_months_of_life(sentence: Sentence) -> bool:
    """A baby's age and a pregnancy's months are neither a date nor a length. Returns whether there is a baby."""
    for found in sentence.find(r"(?:(?<=:child )|(?<=:pregnancy_friendly ))\d\d? PERSON "):
        if found.typed.lower().endswith("thang"):  # "tháng", and not "thằng"
            sentence.mark(found.end - 1, found.end, "MONTH")
    count = r"\d\d? (?:- )?(?:MONTH|WEEK) (?!\d\d? (?!DAY|NIGHT|n |PERSON))"
    between = r"(?:(?!for )[a-z]+ |AGED |GROUP |SELF |, ){0,3}"
    ages = sentence.find(rf"(?<=:child ){between}(?=\S+ (?:- )?MONTH){count}(?:old |AGE )?|{count}(?:- )?(?:old|AGE) ")
    terms = sentence.find(rf"(?<=:pregnancy_friendly )(?:[a-z]+ |, )?{count}|{count}(?=NEEDS:pregnancy_friendly )")
    for found in (*ages, *terms):
        sentence.mark(found.start + (sentence.kind(found.start) == ","), found.end, "YEARS")
    for found in ages:
        if sentence.kind(found.start - 1) in _A and not sentence.kind(found.end).startswith("KIN"):
            sentence.mark(found.start, found.start + 1, "KIN:child")
    return bool(ages)


def read_party(sentence: Sentence, is_change: bool) -> Party:
    for at, _ in list(sentence.each("KIN", "KINS")):
        if sentence.kind(at - 1) == "NOT" or (sentence.kind(at - 2) == "NOT" and is_negated(sentence, at)):
            sentence.mark(at, at + 1, "PLAIN")
    sentence.take(r"con (?=\d\d? AGE )", "KIN:child")  # alone, it is as often an animal
    for found in sentence.find(r"(?:our|my) \d PERSON "):
        if found.typed.lower().endswith(("boys", "girls")):
            sentence.mark(found.end - 1, found.end, "KINS:child")
    kin = [term for _, term in sentence.each("KIN", "KINS") if term.value in _NEEDS]
    has_couple = any(sentence.each("COUPLE", "ADULT")) or bool(sentence.find("KIN:partner "))
    ages = _ages(sentence)
    if _MIDDLE_AGE <= max(ages, default=0) < _OLD_AGE:  # grandparents of 62 are not frail
        kin = [term for term in kin if term.value == "child" or _CALLED_OLD & {word.bare for word in term.words}]
    needs = [_NEEDS[term.value] for term in kin]
    if ages and min(ages) >= 18 and not any(term.value == "child" for _, term in sentence.each("KINS")):
        needs = [need for need in needs if need is not Constraint.CHILD_FRIENDLY]  # "my daughter, 25"
    needs += [_NEEDS["child" if age < _OLD_AGE else "elder"] for age in ages if not _CHILDHOOD_ENDS < age < _OLD_AGE]
    teens = [found for found in sentence.find(r"our (?:\d )?KINS?:\w+ ") if "teen" in found.typed.lower()]
    for found in teens:  # they count as children do, with two parents, but need nothing that children need
        sentence.mark(found.end - 1, found.end, f"{sentence.kind(found.end - 1)}:child")
    count, certain = _count(sentence)
    company = {cue.kind for cue in cues_in(sentence, "company")}
    if not (certain or is_change or has_couple or "ONE_PARENT" in company) and company & {"WE", "FAMILY"}:
        has_children = {*needs} == {Constraint.CHILD_FRIENDLY} or (
            "FAMILY" in company and Constraint.CHILD_FRIENDLY in needs
        )
        count = count + (has_children or bool(teens)) if count else _A_FAMILY if "FAMILY" in company else 2
    has_toddler = min(ages) < _NAPS_END if ages and min(ages) < 18 else None
    return Party(count if certain else None, None if certain else count, tuple(dict.fromkeys(needs)), has_toddler)


def _ages(sentence: Sentence) -> list[int]:
    ages = []
    if any(sentence.each("KIN", "KINS")):  # "my dad is a veteran, 78, and"
        ages = [int(found.groups[0]) for found in sentence.take(r"(?<=, )([6-9]\d) (?=[,.] |$)", "YEARS")]
    for pattern in _AGES:
        for found in sentence.find(pattern):
            if sentence.kind(found.start) == "SELF" and sentence.language is not Language.EN:
                continue
            ages += [int(age) for age in found.groups if age]
            start = found.start + sentence.kind(found.start).startswith("KIN")
            sentence.mark(start, found.end, "YEARS")
            # "a 5 year old" is someone, where "a 5 year old son" and "dad is a 78 year old" only describe someone.
            describes = sentence.kind(found.end).startswith("KIN") or sentence.kind(start - 2) in ("AGED", "SELF")
            if sentence.kind(start - 1) in _A and not describes:
                sentence.mark(start, start + 1, "KIN:child" if ages[-1] < 18 else "KIN:adult")
    return ages


def _count(sentence: Sentence) -> tuple[int | None, bool]:
    """The size of the party, and whether it is certain. A stated total beats a sum of the parts."""
    for cue in cues_in(sentence, "company"):
        count = next((at for at in range(cue.start - 1, cue.start - 4, -1) if sentence.kind(at).isdigit()), None)
        is_a_part = any(sentence.each("PERSON", "ADULT", "GROUP"))  # "a group with 2 vegans"
        is_a_part = is_a_part or any(
            at in sentence.clause(cue.start) for at, _ in sentence.each("WITH") if at < cue.start
        )
        if cue.kind == "WHO" and count is not None and count in sentence.clause(cue.start) and not is_a_part:
            return int(sentence.kind(count)), True
    for found in sentence.find(r"(?<=PERSON )(?:AND|\+) (?:a|an|their) (?=PERSON )"):
        sentence.mark(found.end - 1, found.end, "1")
    for found in sentence.find(_ONE_PART):  # "24 students and 4 teachers"
        sentence.mark(found.end - 1, found.end, "KINS:friends")
    more_couples = 2 * len(sentence.take(r"OTHER_COUPLE (?:KIN:adult )?", "PARTY"))
    for found in sentence.take(r"(\d+) GROUP (?:, moi (?:nha|GROUP) |of )(\d+) |(\d+) families of (\d+) ", "PARTY"):
        return math.prod(int(count) for count in found.groups if count), True
    persons = sentence.take(rf"(?:\d+ (?:-|TO) )?(\d+) {_FILLER}PERSON |PERSON : (\d+) ", "PARTY")
    adults = sentence.take(rf"(\d+) {_FILLER}ADULT ", "PARTY")
    couples = sentence.take(r"(?:(\d+) )?COUPLE ", "PARTY")
    counted = sentence.take(rf"(\d+) {_FILLER}KINS?:(\w+) ", "PARTY")
    counted = [found for found in counted if not _is_told_again(sentence, found, counted)]
    if sentence.find("KINS:parents ") and not sentence.find(_ELDERS_BESIDES):  # "hai cụ" are the same parents
        counted = [found for found in counted if found.groups != ("2", "elder")]
    twins = [] if any(found.groups[1] == "child" for found in counted) else cues_in(sentence, "twins")[:1]
    for cue in twins:
        counted.append(Found(("2", "child"), cue.start, cue.end, cue.typed))
        sentence.mark(cue.start, cue.end, "PARTY")
    totals = [_number(found) for found in sentence.take(_TOTAL, "PARTY")]
    if persons:
        totals.append(_total(sentence, persons, adults + couples, counted))
    if totals:
        return max(totals), True

    counted_roles = {found.groups[1] for found in counted}
    besides = {
        found.end - 1 for found in sentence.find(r"PARTY (?:YEARS )*AND (?:a|an) KIN:child |a KIN:child (?=AND )")
    }
    relatives = (term for at, term in sentence.each("KIN") if term.value not in counted_roles or at in besides)
    kin = {_relation(term): term.value for term in relatives}
    aged = {found.typed: "child" for found in sentence.find(r"KIN:child (?:YEARS )+")}
    if len(aged) > 1 and "child" not in counted_roles:  # "bé 7 tuổi và bé 2 tuổi"
        kin = {word: role for word, role in kin.items() if role != "child"} | aged
    if any(term.value == "parents" for _, term in sentence.each("KINS")):
        kin = {word: role for word, role in kin.items() if word not in _A_PARENT}
    crowds = {term.value for _, term in sentence.each("KINS")} - counted_roles - set(kin.values())
    if "parents" in crowds and not sentence.find(_ELDERS_BESIDES):
        crowds.discard("elder")  # "ông bà ăn chay" speaks of the same parents
    others = sum(map(_number, counted)) + len(kin) + 2 * len(crowds) + more_couples
    if adults:
        return sum(map(_number, adults)) + others, not crowds
    if couples:
        return max(map(_in_couples, couples)) + others - list(kin.values()).count("partner"), not crowds
    if not others:
        guessed = next((_number(found) for found in sentence.find(_SOME_PEOPLE)), None)
        return (1, True) if any(sentence.each("SOLO")) else (guessed, False)
    if _leaves_out_the_speaker(sentence, list(kin.values())):
        return max(others, 2), False
    # "3 friends" are the party, but "with 3 friends" are the speaker's company.
    only_children = counted_roles == {"child"} and others < _A_SCHOOL_CLASS
    if not (kin or crowds or only_children or any(_is_company(sentence, found) for found in counted)):
        return others, True
    return others + 1, not crowds and _is_everyone(sentence, {*kin.values(), *counted_roles})


def _is_told_again(sentence: Sentence, found: Found, counted: list[Found]) -> bool:
    """The "2 con" of one sentence are the "hai bé" of the one before."""
    same = (other for other in counted if other.groups == found.groups)
    return any("." in map(sentence.kind, range(other.end, found.start)) for other in same)


def _relation(term: Term) -> str:
    """One word for each relative, however often they are named. "Mẹ chồng" is not "chồng"."""
    is_an_in_law = term.value == "adult" and term.words[-1].bare in ("vo", "chong")
    return term.typed.lower() if is_an_in_law else term.words[-1].bare.removesuffix("s")


def _leaves_out_the_speaker(sentence: Sentence, roles: list[str]) -> bool:
    """The speaker stays at home in "for my parents", and is one of those named in "mum, dad and two girls"."""
    company = {cue.kind for cue in cues_in(sentence, "company")}
    if sentence.find(_ON_BEHALF) and not sentence.find(_COMES_TOO):
        return not {"child", "partner"} & {*roles} or bool(sentence.find("(?:his|her) KIN:partner "))
    is_a_list = sentence.find(_A_LIST_OF_ALL) and not sentence.find("SELF |my |our ")
    return "ABSENT" in company or bool(is_a_list and sentence.language is Language.EN)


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
