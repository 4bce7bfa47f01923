"""Values as people type them. Each function raises `ValueError` with the reason for one that it cannot read."""

import re
import unicodedata
from decimal import Decimal

import data
from domain.catalog import hours
from domain.money import is_known_currency
from domain.text.normalize import fold

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # as East Asian keyboards type them
_NUMBER = r"\d+(?:[.,]\d+)?"
_DEGREES = re.compile(
    rf"([NSEW+-])?\s*({_NUMBER}(?:E[+-]\d+)?)\s*(?:[°º]\s*(?:({_NUMBER})\s*['′’]\s*(?:({_NUMBER})\s*(?:[\"″”]|''))?)?)?\s*([NSEW])?"
)
_CLOCK = r"(\d{1,2})(?:\s*[:hg.]\s*(\d\d)?(?::00)?)?\s*(am|pm)?"
_SPAN = re.compile(rf"(?<![\w:]){_CLOCK}\s*(?:[-–—~]|to|đến)\s*{_CLOCK}(?![\w:])", re.IGNORECASE)
_SIGNS = {"₫": "VND", "Đ": "VND", "VNĐ": "VND", "ĐỒNG": "VND", "€": "EUR", "£": "GBP", "฿": "THB", "US$": "USD"}
_PRICE = re.compile(r"([^\d\s.,-]*)\s*(\d[\d.,'’ ]*|[.,]\d+)\s*(K\b|NGHÌN|NGÀN)?\s*([^\d\s]*)")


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
    number = re.fullmatch(r"\+?(\d{1,9})([.,]0{1,2})?\s*(min|mins|minutes|phút)?", text.lower())
    if not number or not least <= int(number[1]) <= most:
        raise ValueError(f"not a whole number from {least} to {most}")
    return int(number[1])


def price(text: str) -> tuple[Decimal, str | None]:
    """The amount, and its currency if it names one. No price has three decimals, so 30.000 is thirty thousand."""
    if fold(text) in ("free", "mien phi"):
        return Decimal(0), None
    if not (parts := _PRICE.fullmatch(text.upper())):
        raise ValueError("not one price")
    digits = re.fullmatch(r"(\d*|[1-9]\d{0,2}(?:[.,'’ ]\d{3})+)(?:[.,](\d{1,2}))?", parts[2].strip())
    if not digits or len(digits[1]) > 15:
        raise ValueError("not one price")
    amount = Decimal(re.sub(r"\D", "", digits[1]) + "." + (digits[2] or "0")) * (1000 if parts[3] else 1)
    named = parts[1] or parts[4]
    return amount.quantize(Decimal("0.01" if amount % 1 else "1")), currency(named) if named else None


def currency(text: str) -> str:
    code = _SIGNS.get(text.upper(), text.upper())
    if not is_known_currency(code):
        raise ValueError("not in a currency that we have a rate for. Give its code, such as VND or USD")
    return code


def opening_hours(text: str) -> str:
    """In OpenStreetMap's syntax, to which times such as 7h30-17h and 9am to 5pm are brought."""
    for expression in (text, _SPAN.sub(_span, text)):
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


def _span(match: re.Match[str]) -> str:
    def clock(hour: str, minute: str | None, half: str | None) -> str:
        return f"{int(hour) % 12 + 12 * (half.lower() == 'pm') if half else int(hour):02}:{minute or '00'}"

    start, end = clock(*match.groups()[:3]), clock(*match.groups()[3:])
    # "9-5" and "1-5pm" do not say which half of the day they mean.
    is_clear = re.search(r"[:hg.]|am|pm", match[0], re.IGNORECASE) and bool(match[3]) == bool(match[6])
    return f"{start}-{end}" if is_clear else match[0]
