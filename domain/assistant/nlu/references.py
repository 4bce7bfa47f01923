"""Which places and which day a message means: by name, as "the second one", or as "tomorrow"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time

from domain.assistant.nlu.cues import EntitySpan
from domain.assistant.nlu.utterance import Utterance
from domain.assistant.nlu.wishes import is_negated
from domain.assistant.state import DialogueState, Need
from domain.text.times import find_times

_ORDINALS = {
    **{word: at for at, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth", "seventh"), 1)},
    **{word: at for at, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), 1)},
    **{word: at for at, word in enumerate(("nhat", "hai", "ba", "tu", "nam", "sau", "bay"), 1)},
    **{"dau": 1, "mot": 1, "cuoi": 0, "last": 0, "final": 0},
}
_ANY = "|".join(_ORDINALS)
_NUMBERED_DAY = re.compile(
    rf"\b(?:day|ngay thu) (\d\d?|{_ANY})\b|\b(?:ngay|hom) (\d\d?|dau|cuoi)\b(?! (?:/|thang|tuan))"
    rf"|\b(first|second|third|fourth|fifth|sixth|seventh|last|final|\d(?= (?:st|nd|rd|th) )) (?:\w\w )?day\b"
)
_BEFORE_A_DAY = ("vao", "ngay", "hom", "sang", "chieu", "toi")
_BEFORE_A_GOAL = ("to", "visit", "about", "like", "di", "den", "ra", "len", "vao", "chon", "chot")


def with_ordinals_settled(said: Utterance, state: DialogueState) -> Utterance:
    """ "Thứ hai" is both "Monday" and "the second". After a recommendation it is the second, unless said as a day."""
    both = [(nth, day) for nth in said.each("NTH") for day in said.each("DATE") if day.start <= nth.start < day.end]
    if not both or not state.shortlist:
        return said
    nth, day = both[0]
    if not said.weekday_only or (nth.start and said.words[nth.start - 1].bare in _BEFORE_A_DAY):
        return replace(said, marks=tuple(mark for mark in said.marks if mark != nth))
    marks = tuple(mark for mark in said.marks if mark != day)
    return replace(said, marks=marks, when=None, date_is_a_day=False, weekday_only=False)


def places_meant(said: Utterance, state: DialogueState) -> list[tuple[EntitySpan, str]]:
    """In the order said. An ordinal counts in the latest recommendation."""
    found = [(mark, mark.value) for mark in said.each("PLACE")]
    ordinals = said.each("NTH")
    if len(said.words) == 1 and said.bare in ("1", "2", "3"):
        ordinals = [EntitySpan("NTH", said.bare, 0, 1)]
    if state.shortlist:
        found += [(m, state.shortlist[int(m.value) - 1]) for m in ordinals if int(m.value) <= len(state.shortlist)]
    return sorted(found, key=lambda each: each[0].start)


def origin_in(said: Utterance) -> EntitySpan | None:
    return next((mark for mark in said.each("PLACE", "ELSEWHERE") if said.before(mark, "FROM")), None)


def origin_given(said: Utterance, state: DialogueState) -> str | None:
    """A place that answers "where do you start from?", as asked outright or under a recommendation."""
    mark = next((mark for mark in said.each("PLACE") if not is_negated(said, mark)), None)
    if not mark or mark.value in state.offered or said.before(mark, "LIKE", reach=4):
        return None
    if mark.start and said.words[mark.start - 1].bare in _BEFORE_A_GOAL:
        return None
    is_bare = all(each.kind in ("PLACE", "DATE", "SEASON", "FILLER") for each in said.marks) and not said.rest()
    is_hinted = state.offered and not (state.origin or state.topic or state.pending) and "?" not in said.text
    return mark.value if Need.ORIGIN in state.awaiting or (is_hinted and is_bare) else None


def day_number(said: Utterance) -> int | None:
    """As in "day 2" and "ngày đầu". The last day is 0."""
    found = _NUMBERED_DAY.search(said.bare)
    word = next(filter(None, found.groups())) if found else None
    return None if word is None else int(word) if word.isdigit() else _ORDINALS[word]


def time_meant(said: Utterance) -> time | None:
    """As in "8pm", "19:30" and "7h tối". Nobody means a bare hour before seven to be in the morning."""
    is_late = "dinner" in said.values("MEAL") or any(not part.startswith("0") for part in said.values("PART"))
    for _, clock in find_times(said.tidied):
        return replace(clock, is_exact=clock.has_period).not_before(12) if is_late else clock.not_before(7)
    return None


def day_meant(said: Utterance, dates: Sequence[date], today: date) -> date | None:
    """Among a trip's dates where the words allow it: "Tuesday" is the trip's next Tuesday."""
    number = day_number(said)
    if dates and number is not None and number <= len(dates):
        return dates[number - 1]
    if not said.when or not said.date_is_a_day:
        return (
            today
            if re.search(r"\b(tonight|this (morning|afternoon|evening)|(sang|chieu|toi|trua) nay)\b", said.bare)
            else None
        )
    meant = said.when
    if said.weekday_only:
        same = [day for day in dates if day.weekday() == meant.weekday()]
    elif number is not None or re.search(r"\bthe \d\d? (st|nd|rd|th)\b", said.bare):
        same = [day for day in dates if day.day == meant.day]
    else:
        same = [
            day for day in dates if (day.month, day.day) == (meant.month, meant.day) and re.search(r"\d", said.bare)
        ]
    return next((day for day in same if day >= today), same[-1] if same else meant)
