import unicodedata

import pytest

from domain.errors import ErrorCode, Refusal
from tests.sample_documents import brief, mail, pdf, read_here, sample, zipped

AIRLINE = sample("airline")
TONES = "\u0300\u0301\u0303\u0309\u0323"


def as_windows_1258(text):
    """It has â, ơ and the like as letters, and tones as marks after them."""
    letters = (unicodedata.normalize("NFD", letter) for letter in text)
    return "".join(
        unicodedata.normalize("NFC", "".join(c for c in each if c not in TONES))
        + "".join(c for c in each if c in TONES)
        for each in letters
    )


def as_html(text):
    rows = ("<tr>" + "".join(f"<td><p>{cell}</p></td>" for cell in line.split("|")) for line in text.splitlines())
    return f"<html><style>p {{}}</style><table><tr><td><table>{''.join(rows)}</table></table>"


@pytest.mark.parametrize(
    ("media_type", "content"),
    [
        *(("text/plain", AIRLINE.encode(name)) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("text/plain", as_windows_1258(AIRLINE).encode("cp1258")),
        ("text/plain", unicodedata.normalize("NFD", AIRLINE).encode()),
        ("text/html", as_html(AIRLINE).encode()),
        ("message/rfc822", mail(as_windows_1258(AIRLINE), charset="windows-1258").as_bytes()),
        ("message/rfc822", mail("Xem thư dưới.", mail(AIRLINE, as_html(AIRLINE).encode())).as_bytes()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_container_gives_the_same_text_and_bookings(media_type, content):
    reading = read_here(content)
    assert (reading.media_type, brief(reading)) == (media_type, brief(read_here(AIRLINE)))
    assert "NGUYỄN THỊ LAN" in "".join(reading.pages)


@pytest.mark.parametrize(
    ("text", "charset"),
    [
        ("東京のホテル、ご予約", "shift_jis"),
        ("東京のホテル、ご予約", "iso-2022-jp"),
        ("Příjezd: Plzeň", "windows-1250"),
    ],
)
def test_a_declared_charset_is_followed(text, charset):
    head = f"From: a@example.com\nContent-Type: text/plain; charset={charset}\n\n"
    for content in (head + text, f'<html><meta charset="{charset}"><p>{text}</p>'):
        assert read_here(content.encode(charset)).pages[0] == text


def test_western_windows_text_needs_no_declaration():
    text = "Hôtel de la Gare, chambre supérieure à Genève: 120 €"
    assert read_here(text.encode("cp1252")).pages[0] == text
    assert read_here(f'<html><meta charset="utf-8"><p>{text}</p>'.encode("cp1252")).pages[0] == text


def test_an_attached_pdf_keeps_its_pages_and_a_bad_attachment_is_only_noticed():
    ticket = pdf("Booking reference: KQ7M2X", "Flight|From|To|Departure\nVN 213|Ha Noi|Da Lat|08MAY2027 08:00")
    reading = read_here(mail("Hello", b"\x00\x01\x02" * 99, ticket).as_bytes())
    assert brief(reading) == ["FLIGHT KQ7M2X VN213 2027-05-08T08:00+07:00 -"]
    assert (len(reading.pages), reading.bookings[0].page) == (3, 3)
    assert [notice.code for notice in reading.notices] == ["ATTACHMENT_SKIPPED"]


def test_a_scan_says_that_it_has_no_text():
    assert [notice.code for notice in read_here(pdf("", barcode="only a picture")).notices] == ["NO_TEXT"]


LOCKED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
NESTED = b"From: a@example.com\nContent-Type: message/rfc822\n\n"
UNREADABLE, TOO_LARGE = ErrorCode.UNREADABLE_DOCUMENT, ErrorCode.TOO_LARGE


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (lambda: b" \r\n", UNREADABLE, "empty"),
        (lambda: pdf("Hello")[:60], UNREADABLE, "cut short"),
        (lambda: pdf("Hello", trailer=LOCKED), UNREADABLE, "encrypted"),
        (lambda: zipped("pass.json", {})[:40], UNREADABLE, "cut short"),
        (lambda: zipped("pass.json", b"nonsense"), UNREADABLE, "damaged"),
        (lambda: zipped("word/document.xml", b""), UNREADABLE, "as a PDF"),
        (lambda: b"BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMM", UNREADABLE, "cut short"),
        (lambda: mail("Hello", pdf("Hello")).as_bytes()[:-200], UNREADABLE, "cut short"),
        (lambda: b"BEGIN:VCALENDAR\nDTSTART;TZID=Asia:20270507T172000\nEND:VCALENDAR", UNREADABLE, "damaged"),
        (lambda: b"\x89PNG\r\n", UNREADABLE, "picture"),
        (lambda: bytes(range(256)), UNREADABLE, "not of a type"),
        (lambda: pdf(*[""] * 101), TOO_LARGE, "more than 100 pages"),
        (lambda: zipped("pass.json", bytes(101 << 20)), TOO_LARGE, "100 MB"),
        (lambda: NESTED * 1000, TOO_LARGE, "20 deep"),
        (lambda: NESTED * 30, TOO_LARGE, "20 deep"),
        (lambda: b"word " * 300_000, TOO_LARGE, "characters"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, code, words):
    with pytest.raises(Refusal, match=words) as raised:
        read_here(make())
    assert raised.value.code is code
