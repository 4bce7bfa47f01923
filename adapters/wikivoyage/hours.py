"""Opening hours as Wikivoyage's style guide writes them. What is not wholly understood is left unknown."""

import re

from domain.catalog import hours
from domain.text.times import find_times

_DAYS = {
    "Mo": "m|mon?|mondays?",
    "Tu": "tu|tues?|tuesdays?",
    "We": "w|wed?|wednesdays?",
    "Th": "th|thu|thurs?|thursdays?",
}
_DAYS |= {"Fr": "f|fri?|fridays?", "Sa": "sa|sat|saturdays?", "Su": "su|sun|sundays?"}
_DAY = rf"(?:{'|'.join(_DAYS.values())})\b"
_CLOCK = r"\d{1,2}(?:[:.]\d\d)? ?(?:[ap]m)?"
_SPAN = rf"{_CLOCK}-{_CLOCK}"
_RULE = re.compile(rf"((?:{_DAY}[-, &]*)*):? ?((?:{_SPAN}[,& ]*)+)[;. ]*")


def hours_in(text: str) -> str | None:
    """ "Tu-Su 9AM-5PM, M 10:00-14:00" in OpenStreetMap's syntax."""
    text = re.sub(r"\(last [^)]*\)|\b(open )?(daily|every day)\b[,:]?", "", text[:300].lower())
    text = re.sub(r" *(?:[-–—~]|\bto\b) *", "-", text.replace("noon", "12pm").replace("midnight", "12am"))
    text = " ".join(text.replace(" and ", ",").split()).strip(",. ")
    if re.fullmatch(r"(open )?(24 ?(hours|hrs?|h)|24/7)", text):
        return "24/7"
    rules, at = [], 0
    while rule := _RULE.match(text, at):
        spans = [_span(span) for span in re.findall(_SPAN, rule[2])]
        if "" in spans:
            return None
        rules.append(f"{_days(rule[1])} {','.join(spans)}".strip())
        at = rule.end()
    expression = "; ".join(rules)
    return expression if rules and at == len(text) and hours.is_valid(expression) else None


def _days(text: str) -> str:
    named = re.sub("[a-z]+", lambda word: next(d for d in _DAYS if re.fullmatch(_DAYS[d], word[0])), text)
    return re.sub("[, &]+", ",", named.strip(", &"))


def _span(text: str) -> str:
    """Empty for "9-5", "1-5PM" and "9:00-5:00", which do not say which half of the day they mean."""
    clocks = [clock for _, clock in find_times(re.sub(r"\b24(?=[:.])", "00", text), bare=True)]
    if len(clocks) != 2 or any(end.strip().isdigit() for end in text.split("-")):
        return ""
    opens, closes = clocks
    is_backwards = closes.time < opens.time and opens.time.hour <= 12 and not closes.is_exact
    if is_backwards or opens.has_period != closes.has_period:
        return ""
    return f"{opens.time:%H:%M}-" + f"{closes.time:%H:%M}".replace("00:00", "24:00")
