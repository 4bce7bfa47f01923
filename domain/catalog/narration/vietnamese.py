"""Figures as they are said in Vietnamese."""

import re

from domain.catalog.narration.wording import with_units_in_full
from domain.i18n import Language

_DIGITS = ["không", "một", "hai", "ba", "bốn", "năm", "sáu", "bảy", "tám", "chín"]
_SCALES = ((10**9, "tỷ"), (10**6, "triệu"), (1000, "nghìn"), (1, ""))
_PARTS_OF_DAY = ((1, "đêm"), (11, "sáng"), (13, "trưa"), (18, "chiều"), (23, "tối"), (24, "đêm"))  # until that hour
_ALONE = r"(?<!\w)(?<![A-Z]-)(?<!\d[.,])"  # so not the figure in "A1" or "B-52"


def spell_out(text: str) -> str:
    text = re.sub(r"\b(\d\d?)/(\d\d?)/(\d{4})\b", r"\1 tháng \2 năm \3", text)
    text = re.sub(r"\b(\d\d?)/(\d{4})\b", r"\1 năm \2", text)
    text = re.sub(r"(?<=[Nn]gày )(\d\d?)/(\d\d?)\b", r"\1 tháng \2", text)
    text = re.sub(r"(?<=[\dh])[-–](?=\d)", " đến ", text)
    text = with_units_in_full(text, Language.VI)
    text = re.sub(r"\b([01]?\d|2[0-4])(?:[:h]([0-5]\d)|h)\b", lambda m: _time(int(m[1]), int(m[2] or 0)), text)
    text = re.sub(r"\b([Tt]háng|[Tt]hứ) 0?4\b", r"\1 tư", text)
    text = re.sub(r"\b([Tt]hứ) 1\b", r"\1 nhất", text)
    text = re.sub(rf"{_ALONE}(\d{{1,3}}(?:\.\d{{3}}){{1,3}}|\d{{1,9}})(?:,(\d+))?\b(?![.,]\d)", _figure, text)
    return text.replace(" & ", " và ")


def number(n: int) -> str:
    said: list[str] = []
    for size, name in _SCALES:
        count, n = divmod(n, size)
        if count:
            said += [number(count) if count > 999 else _hundreds(count, in_full=bool(said)), name]
    return " ".join(said).strip() or _DIGITS[0]


def _hundreds(n: int, *, in_full: bool) -> str:
    """After thousands, even no hundreds are said: "một nghìn không trăm bảy mươi"."""
    hundreds, tens, ones = n // 100, n // 10 % 10, n % 10
    said = [f"{_DIGITS[hundreds]} trăm"] if hundreds or in_full else []
    if tens:
        said.append("mười" if tens == 1 else f"{_DIGITS[tens]} mươi")
    elif ones and said:
        said.append("linh")
    if ones:
        after_tens = {1: "mốt", 4: "tư", 5: "lăm"} if tens > 1 else {5: "lăm"} if tens else {}
        said.append(after_tens.get(ones, _DIGITS[ones]))
    return " ".join(said)


def _figure(found: re.Match[str]) -> str:
    whole = number(int(found[1].replace(".", "")))
    return f"{whole} phẩy {' '.join(_DIGITS[int(digit)] for digit in found[2])}" if found[2] else whole


def _time(hour: int, minute: int) -> str:
    hour %= 24
    if hour == minute == 0:
        return "nửa đêm"
    past = " rưỡi" if minute == 30 else f" {number(minute)} phút" if minute else ""
    return f"{number(hour % 12 or 12)} giờ{past} {next(part for until, part in _PARTS_OF_DAY if hour < until)}"
