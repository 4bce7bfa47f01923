"""Where the party sleeps: "staying at the Sofitel Metropole", "ở khách sạn Rex", "a hotel near the beach"."""

from functools import partial
from itertools import takewhile

from domain.catalog.atlas import Atlas
from domain.requests.checks import MAX_DAYS
from domain.requests.hotels import Quarter, known_hotel
from domain.requests.text.cues import Cue, cues_in
from domain.requests.text.negation import is_negated
from domain.requests.text.sentence import CLAUSE_ENDS, NAME_KINDS, Sentence

_LONGEST_NAME = 8  # in terms
_INSIDE_A_NAME = ("+", "de", "la", "du")
_BEFORE_A_BED = (*CLAUSE_ENDS, "WANT", "NAMED", "ngu", "phong", "homestay")
_BED_TO_NEAR = 3  # the most terms between them, as in "khách sạn 4 sao gần"


def read_hotels(sentence: Sentence, atlas: Atlas) -> tuple[tuple[str, str | None], ...]:
    """Each name, with the destination that is named beside it. Run it first: "Hotel Saigon Morin" is in Huế."""
    hotels = {}
    cues = cues_in(sentence, "lodgings")
    led_to = {cue.end + (sentence.kind(cue.end) == "TITLE") for cue in cues if sentence.kind(cue.start - 1) != "GO"}
    for cue in cues:
        if sentence.kind(cue.start) == "HOTEL" or sentence.kind(cue.start - 1) == "NOT":
            continue
        if cue.kind == "BRAND" and sentence.kind(cue.start) == "LOCAL" and cue.start not in led_to:
            continue  # "đi Vinpearl" is the park, and "ở Vinpearl" the hotel
        start = cue.end + (sentence.typed(cue.end, cue.end + 1).lower() == "the")
        start = cue.start if cue.kind == "BRAND" else start
        end = _end_of_name(sentence, start, atlas, is_sure=cue.kind != "KIND")
        end = max(end, cue.end) if cue.kind == "BRAND" else end
        if cue.kind == "KNOWN" and not _is_a_known_hotel(sentence, start, end, atlas):
            continue
        if cue.kind == "KIND" and sentence.terms[cue.start].capitalised and cue.start:
            first = min(takewhile(partial(_may_open_a_name, sentence), range(cue.start - 1, -1, -1)), default=cue.start)
            if any(sentence.kind(at) != "PLACE" for at in range(first, cue.start)):
                start, end = first, max(cue.end, _end_of_name(sentence, first, atlas, is_sure=True))
        if end > start:
            name = sentence.typed(start, end)[:80]
            hotels[name] = (start, end)
            # The town in "Almanity Hoi An Resort" may be all that tells where the trip goes.
            places = dict(sentence.each("PLACE"))
            is_needed = all(start < at < end for at in places) and not known_hotel(name, (), atlas)
            for at in range(start, end):
                if not (is_needed and at in places):
                    sentence.mark(at, at + 1, "HOTEL")
    return tuple((name, _place_beside(sentence, *span)) for name, span in hotels.items())


def read_max_hotels(sentence: Sentence) -> int | None:
    """As in "no more than three hotels" and "tối đa 2 khách sạn"."""
    for cue in (cue for cue in cues_in(sentence, "hotel_counts") if cue.kind != "AT_MOST"):
        count, clause = sentence.kind(cue.start - 1), sentence.clause(cue.start)
        limits = [each for each in cues_in(sentence, "hotel_counts", clause) if each.kind == "AT_MOST"]
        if limits and count.isdecimal() and int(count) in range(1, MAX_DAYS):
            sentence.mark(min(limits[0].start, cue.start - 1), max(limits[0].end, cue.end), "PLAIN")
            return int(count) + (cue.kind == "CHANGES")
    return None


def read_quarters(sentence: Sentence) -> tuple[Quarter, ...]:
    """A site that only tells where the hotel is, is taken out of the way: it is no must-visit."""
    cues = cues_in(sentence, "whereabouts")
    links = {at for cue in cues if cue.kind == "NEAR" for at in range(cue.start, cue.end)}
    seas = {cue.start: cue.end for cue in cues if cue.kind == "SEA"}
    targets = {*seas, *(at for at, _ in sentence.each("SITE"))}
    quarters = []
    for cue in (cue for cue in cues if cue.kind in ("BED", "BEACH") and not is_negated(sentence, cue.start)):
        at = next((at for at in range(cue.end, sentence.clause(cue.start).stop) if at in targets), None)
        if at is not None and _leads_to(sentence, cue, at, links):
            at = seas[at] if at in seas and sentence.kind(seas[at]) == "SITE" else at
        elif cue.kind == "BEACH":
            at = cue.start
        else:
            continue
        site_id = sentence.terms[at].value if sentence.kind(at) == "SITE" else None
        quarters.append(Quarter(site_id, _place_beside(sentence, cue.start, seas.get(at, max(cue.end, at + 1)))))
        if site_id:
            sentence.mark(at, at + 1, "HOTEL")
    return tuple(dict.fromkeys(quarters))


def _leads_to(sentence: Sentence, bed: Cue, at: int, links: set[int]) -> bool:
    """So in "a quiet hotel near the lake" and "ở phố cổ", but not in "ăn tối ở phố cổ"."""
    between = [each for each in range(bed.end, at) if sentence.kind(each) not in ("TITLE", "a")]
    if not between and sentence.kind(bed.start) == "STAYING":
        return True
    if bed.text == "ở" and not links.intersection(between):
        return not between and sentence.kind(bed.start - 1) in _BEFORE_A_BED and sentence.kind(at + 1) in CLAUSE_ENDS
    is_a_night = "NIGHT" in (sentence.kind(bed.start - 1), sentence.kind(bed.start - 2))
    if bed.text == "ở" and not (is_a_night or sentence.kind(bed.start - 1) in (*_BEFORE_A_BED, "AND", "PLACE")):
        return False
    others = [sentence.kind(each) for each in between if each not in links]
    is_linked = bool(between) and (between[-1] in links or sentence.kind(between[-1]) == "IN")
    return is_linked and len(others) <= _BED_TO_NEAR and not {"AND", "GO", "LIKE", "NOT", "WITH"} & {*others}


def _end_of_name(sentence: Sentence, start: int, atlas: Atlas, is_sure: bool) -> int:
    """That of a hotel that we know, however it is typed, or else of the words with capitals."""
    reach = range(start, min(start + _LONGEST_NAME, len(sentence.terms)))
    clause = list(takewhile(lambda at: sentence.kind(at) not in (",", ".", "IN"), reach))
    proper = list(takewhile(lambda at: _is_a_word_of_a_name(sentence, at), clause))
    for run in (proper, clause):
        for end in range(start + len(run), start, -1):
            name = sentence.typed(start, end)
            is_last_a_place = sentence.kind(end - 1) == "PLACE"
            if (run is clause or end == start + len(run)) and known_hotel(name, (), atlas) and not atlas.find(name):
                return end - (is_last_a_place and _is_there(sentence, start, end, atlas))
    while proper and sentence.kind(proper[-1]) in ("PLACE", *_INSIDE_A_NAME):
        proper.pop()  # the town is a destination too
    is_a_landmark = all(sentence.kind(at) in ("SITE", "LOCAL") for at in proper)
    capitals_tell = any(term.typed.islower() for term in sentence.terms)
    return start + len(proper) if (capitals_tell or is_sure) and not is_a_landmark else start


def _is_a_known_hotel(sentence: Sentence, start: int, end: int, atlas: Atlas) -> bool:
    if end == start or sentence.kind(start) in NAME_KINDS or not sentence.terms[start].capitalised:
        return False
    return bool(known_hotel(sentence.typed(start, end), [term.value for _, term in sentence.each("PLACE")], atlas))


def _may_open_a_name(sentence: Sentence, at: int) -> bool:
    """The "Ở" and "The" that open a sentence have capitals too."""
    return _is_a_word_of_a_name(sentence, at) and sentence.kind(at) not in ("IN", "STAYING", "WANT", "HOTEL")


def _is_there(sentence: Sentence, start: int, end: int, atlas: Atlas) -> bool:
    """Whether the place that ends a hotel's name is the hotel's town, and the name holds without it."""
    return bool(known_hotel(sentence.typed(start, end - 1), [sentence.terms[end - 1].value], atlas))


def _is_a_word_of_a_name(sentence: Sentence, at: int) -> bool:
    term = sentence.terms[at]
    is_a_date = term.kind in ("MONTH", "WEEKDAY", "MOON", "SELF")
    is_and_spa = term.kind == "AND" and sentence.typed(at + 1, at + 2) in ("Spa", "Suites", "Villas")
    return (term.typed[0].isupper() and not is_a_date) or term.symbol in _INSIDE_A_NAME or is_and_spa


def _place_beside(sentence: Sentence, start: int, end: int) -> str | None:
    places = [at for at in sentence.clause(start) if sentence.kind(at) == "PLACE"]
    after = [at for at in places if at == end or (at == end + 1 and sentence.kind(end) == "IN")]
    nearest = after or [at for at in places if at < start][-1:]
    return sentence.terms[nearest[0]].value if nearest else None
