"""Booking documents of our own writing, and the containers that they arrive in."""

import io
import json
import zipfile
from datetime import date
from email.message import EmailMessage
from pathlib import Path

import zxingcpp

from adapters.documents.formats import unpack
from adapters.documents.gazetteer import BundledGazetteer
from domain.bookings.extraction.ports import Extraction, TripDates
from domain.bookings.extraction.readers import interpret

TRIP = TripDates(start=date(2027, 5, 8), end=date(2027, 5, 13), today=date(2027, 3, 20))
BARCODE = "M1NGUYEN/LAN          EKQ7M2X HANHUIVN 1543 128Y021A0042 100"


def sample(name: str) -> str:
    """Such as airline, railway, hotel or pacific."""
    return (Path(__file__).parent / f"domain/bookings/extraction/samples/{name}.txt").read_text(encoding="utf-8")


def read_here(content: bytes | str, trip: TripDates = TRIP) -> Extraction:
    """What the child process does, without starting one."""
    return interpret(*unpack(content.encode() if isinstance(content, str) else content), trip, BundledGazetteer())


def brief(reading: Extraction) -> list[str]:
    """A line for each booking, with "-" for what is missing, and its notices' codes."""
    lines = []
    for b in reading.bookings:
        times = [
            at.isoformat(timespec="minutes") if at else day
            for at, day in [(b.starts_at, b.start_date), (b.ends_at, b.end_date)]
        ]
        values = [b.kind, b.confirmation_code, b.service_number, *times, *(notice.code for notice in b.notices)]
        lines.append(" ".join(str(value or "-") for value in values))
    return lines


def mail(body: str, *attachments: bytes | EmailMessage, charset: str = "utf-8") -> EmailMessage:
    message = EmailMessage()
    message["From"], message["Subject"] = "ve@example.com", "Vé của bạn"
    message.set_content(body, charset=charset, cte="base64")
    for each in attachments:
        kind = {"maintype": "application", "subtype": "octet-stream"} if isinstance(each, bytes) else {}
        message.add_attachment(each, **kind)
    return message


def zipped(name: str, content: bytes | dict) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return file.getvalue()


def pdf(*pages: str, barcode: str | None = None, trailer: str = "") -> bytes:
    """ASCII text, with "|" between columns. It is drawn from the bottom up, as some generators do."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]
    for page in pages:
        cells = [(x, y, cell) for y, line in enumerate(page.splitlines()) for x, cell in enumerate(line.split("|"))]
        drawn = "".join(f"BT/F 9 Tf {40 + 130 * x} {800 - 14 * y} Td({cell})Tj ET\n" for x, y, cell in cells[::-1])
        if barcode:
            image = memoryview(zxingcpp.create_barcode(barcode, zxingcpp.BarcodeFormat.PDF417).to_image())
            height, width = image.shape
            drawn += f"q {width} 0 0 {height} 40 99 cm BI/W {width}/H {height}/BPC 8/CS/G/F/AHx ID {image.hex()}> EI Q"
        font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()
