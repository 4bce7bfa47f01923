"""What a text tells of earlier trips: "we were in Huế last year", "năm ngoái nhà mình đi Đà Lạt 3 ngày"."""

from datetime import date

from domain.requests.text.cues import cues_in
from domain.requests.text.sentence import CLAUSE_ENDS, NAME_KINDS, Sentence

_NAMES = (*NAME_KINDS, "LOCAL")
_DROPPED = ("SPAN", "MONTH", "WEEKEND", "SOLAR", "MOON", "PACE")


def mark_memories(sentence: Sentence, today: date) -> None:
    """Their places become ones that were seen, unless the text asks to go back. Their dates and lengths are dropped."""
    for at, _ in list(sentence.each("DONE")):
        if sentence.kind(at - 1) in _NAMES and sentence.kind(at + 1) in CLAUSE_ENDS:
            sentence.mark(at, at + 1, "NOT_THAT")  # "Bà Nà đã đi"
    for found in sentence.find(r"(?:SELF|GROUP|COUPLE) GO PLACE\S* ALREADY (?=[,.] |BUT )"):
        sentence.mark(found.start + 1, found.start + 2, "DONE")  # "mình đi Huế rồi"
    for found in sentence.find(
        r"(?:PLACE|SITE|LOCAL)\S* (?:thi )?(?:(?:bon|chung|tui|SELF|GROUP|COUPLE) ){1,2}NOT_THAT "
    ):
        sentence.mark(found.start + 1, found.end, "NOT_THAT")  # "Hội An tụi em đi rồi"
    cues = cues_in(sentence, "memories")
    years = sentence.find(r"(?:IN|YEAR|hoi) ((?:19|20)\d\d) (?!MONEY)")
    pasts = [cue.start for cue in cues if cue.kind == "PAST"]
    pasts += [found.start for found in years if int(found.groups[0]) < today.year]
    turns = [cue.start for cue in cues if cue.kind in ("NOW", "BACK")]
    went = {cue.start for cue in cues if cue.kind == "WENT"}
    for past in pasts:
        clause = sentence.clause(past)
        start = clause.start
        while sentence.kind(start - 1) == "," and {sentence.kind(start - 2), sentence.kind(start)} <= {*_NAMES}:
            start = sentence.clause(start - 2).start  # a list of names runs on past its commas
        told = range(start, min([clause.stop, *(at for at in turns if at > past)]))
        is_missed = any(sentence.kind(at) == "NOT" for at in told)  # "we never saw Huế last time"
        if went.isdisjoint(told) or is_missed or any(at in told for at in turns):
            continue
        for at in told:
            if sentence.kind(at).isdigit() or sentence.kind(at) in _DROPPED:
                sentence.mark(at, at + 1, "PLAIN")
        is_the_only_place = all(at in told for at, _ in sentence.each("PLACE"))
        goes_back = is_the_only_place and any(cue.kind == "BACK" for cue in cues)
        for at in (at for at in told if sentence.kind(at) in _NAMES):
            if at > told.start and sentence.kind(at - 1) not in _NAMES:
                sentence.mark(at - 1, at, "GO" if goes_back else "DONE")
            elif sentence.kind(at + 1) not in _NAMES and not goes_back:
                sentence.mark(at + 1, at + 2, "NOT_THAT")
