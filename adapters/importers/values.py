"""Values as people type them. Each function raises `ValueError` with the reason for one that it cannot read."""

import re
import unicodedata
from decimal import Decimal
from itertools import pairwise

import data
from domain.catalog import hours
from domain.text.durations import find_durations
from domain.text.money import WrittenMoney, currencies_of, find_money
from domain.text.normalize import fold
from domain.text.numbers import parse_number
from domain.text.times import find_times

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # as East Asian keyboards type them
_NUMBER = r"\d+(?:[.,]\d+)?"
_DEGREES = re.compile(
    rf"([NSEW+-])?\s*({_NUMBER}(?:E[+-]\d+)?)\s*(?:[°º]\s*(?:({_NUMBER})\s*['′’]\s*(?:({_NUMBER})\s*(?:[\"″”]|''))?)?)?\s*([NSEW])?"
)
_UNTIL = re.compile(r"\s*(?:[-–—~]|to|đến)\s*", re.IGNORECASE)
_END_OF_DAY = re.compile(r"(?<![\d:.])24(?=\s?[:.hg])")
_PLAIN_PRICE = re.compile(
    r"(?i)(?P<before>[^\d\s.,-]+)? ?(?P<number>\d(?:[\d.,'’ ]*\d)?) ?(?P<thousands>k(?![a-z])|nghìn|ngàn)?"
    r"(?(before)| ?(?P<after>[^\d\s]*))"
)
_UNCLEAR_DECIMALS = re.compile(r"(?:\d{4}|\b0)[.,]\d{3}|[.,]\d{4}|\d{16}")  # 30000.000


def clean(text: str) -> str:
    return " ".join(
        unicodedata.normalize("NFC", _INVISIBLE.sub("", _COLOURS.sub("", text))).translate(_FULL_WIDTH).split()
    )


def several(text: str) -> tuple[str, ...]:
    separator = "[;|]" if re.search("[;|]", text) else ","
    return tuple(dict.fromkeys(filter(None, (part.strip() for part in re.split(separator, text)))))


def degrees(text: str) -> float:
    """21.0277, 21,0277, 21.0277°N or 21°01'40"N."""
    if not (parts := _DEGREES.fullmatch(text.upper().replace("−", "-").replace("–", "-").lstrip("'"))):
        raise ValueError("not a number of degrees")
    sign, *sizes, side = parts.groups()
    size: float = sum(float(size.replace(",", ".")) / 60**place for place, size in enumerate(sizes) if size)
    return round(-size if {sign, side} & {"-", "S", "W"} else size, 7)


def whole_number(text: str, least: int, most: int) -> int:
    number = re.fullmatch(r"\+?(\d{1,9})([.,]0{1,2})?\s*", text)
    if not number or not least <= int(number[1]) <= most:
        raise ValueError(f"not a whole number from {least} to {most}")
    return int(number[1])


def minutes(text: str, least: int, most: int) -> int:
    """90, 90 phút, 1h30 or 1,5 giờ."""
    whole = (str(found) for span, found in find_durations(text) if span == (0, len(text)))
    return whole_number(next(whole, text), least, most)


def price(text: str) -> tuple[Decimal, str | None]:
    """The amount, and its currency if it names one. No price has three decimals, so 30.000 is thirty thousand."""
    if fold(text) in ("free", "mien phi"):
        return Decimal(0), None
    text = re.sub(r"(?<!\d)(?=[.,]\d)", "0", " ".join(text.split()))
    written = next((money for span, money in find_money(text) if span == (0, len(text))), None) or _plain_price(text)
    if not written or _UNCLEAR_DECIMALS.search(text) or written.amount != round(written.amount, 2):
        raise ValueError("not one price")
    code = _only(written.currencies) if written.currencies else None
    return written.amount.quantize(Decimal("0.01" if written.amount % 1 else "1")), code


def currency(text: str) -> str:
    return _only(currencies_of(text))


def opening_hours(text: str) -> str:
    """In OpenStreetMap's syntax, to which times such as 7h30-17h and 9am to 5pm are brought."""
    for expression in (text, _with_plain_times(text)):
        if hours.is_valid(expression):
            return expression
    if fold(text) in data.table("importing")["always_open"]:
        return "24/7"
    raise ValueError("not opening hours such as 08:00-17:00 or Tu-Su 08:00-12:00,13:30-17:00")


def web_address(text: str) -> str:
    address = f"https://{text}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", text) else text
    if not re.fullmatch(r"https?://\S+", address, re.IGNORECASE):
        raise ValueError("not a web address")
    return address


def _plain_price(text: str) -> WrittenMoney | None:
    """In a sentence "5đ" may be five nights and "500 all" no lek, so the finder passes them by. Here they are sums."""
    parts = _PLAIN_PRICE.fullmatch(text)
    if not parts or (number := parse_number(parts["number"])) is None:
        return None
    sign = parts["before"] or parts["after"]
    currencies = (_only(currencies_of(sign, informal=False)),) if sign else ()
    return WrittenMoney(number * 1000 if parts["thousands"] else number, currencies)


def _only(currencies: tuple[str, ...]) -> str:
    if len(currencies) != 1:
        raise ValueError("not in a currency that we have a rate for. Give its code, such as VND or USD")
    return currencies[0]


def _with_plain_times(text: str) -> str:
    text = _END_OF_DAY.sub("00", text)
    clocks = list(find_times(text, bare=True))
    for ((start, first_end), opens), ((last_start, end), closes) in reversed(list(pairwise(clocks))):
        # "9-5" and "1-5pm" do not say which half of the day they mean.
        is_plain = text[start:first_end].isdigit() and text[last_start:end].isdigit()
        is_clear = not is_plain and (opens.has_period == closes.has_period or (opens.is_exact and closes.is_exact))
        if is_clear and _UNTIL.fullmatch(text[first_end:last_start]):
            until = f"{closes.time:%H:%M}".replace("00:00", "24:00")
            text = f"{text[:start]}{opens.time:%H:%M}-{until}{text[end:]}"
    return text
