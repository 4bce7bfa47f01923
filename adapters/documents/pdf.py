"""A PDF's text as it is laid out, and its two-dimensional barcodes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import zxingcpp

from adapters.documents.text import tidy
from domain.bookings.extraction.contents import DocumentPage
from domain.bookings.extraction.limits import MAX_CHARACTERS, MAX_PAGES, too_large, unreadable

BARCODE_PAGES = 12  # drawing a page takes far longer than reading its text
BARCODE_PIXELS = 2400  # along the longer side: about 200 dpi on A4
_FORMATS = zxingcpp.barcode_formats_from_str("PDF417,Aztec,QRCode,DataMatrix")


@dataclass(slots=True)
class _Run:
    text: str
    left: float
    right: float
    middle: float
    height: float


def pdf_pages(content: bytes) -> list[DocumentPage]:
    try:
        document = pdfium.PdfDocument(content)
        if len(document) > MAX_PAGES:
            raise too_large("too_many_pages", most=MAX_PAGES)
        return [
            DocumentPage(_text(page), barcodes=_barcodes(page) if index < BARCODE_PAGES else (), continues=index > 0)
            for index, page in enumerate(document)
        ]
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise unreadable("file_encrypted") from None
        raise unreadable("file_damaged") from None


def _text(page: pdfium.PdfPage) -> str:
    """Rows from top to bottom, whatever order they were drawn in, with a tab at each wide gap."""
    rows: list[list[_Run]] = []
    for run in sorted(_runs(page.get_textpage()), key=lambda run: -run.middle):
        if not rows or rows[-1][0].middle - run.middle > 0.45 * run.height:
            rows.append([])
        rows[-1].append(run)
    return tidy("\n".join("\t".join(run.text.strip() for run in sorted(row, key=lambda r: r.left)) for row in rows))


def _runs(text: pdfium.PdfTextPage) -> Iterator[_Run]:
    if (count := text.count_chars()) > MAX_CHARACTERS:
        raise too_large("too_much_text", most=MAX_CHARACTERS)
    run = None
    for index in range(count):
        letter = chr(min(pdfium.raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if letter.isspace():
            if run and not run.text.endswith(" "):
                run.text += " "
            continue
        left, bottom, right, top = text.get_charbox(index, loose=True)
        middle = (top + bottom) / 2
        if run and abs(middle - run.middle) < 0.5 * run.height and -run.height < left - run.right < 0.8 * run.height:
            run.text, run.right = run.text + letter, max(right, run.right)
            continue
        if run:
            yield run
        run = _Run(letter, left, right, middle, max(top - bottom, 1))
    if run:
        yield run


def _barcodes(page: pdfium.PdfPage) -> tuple[str, ...]:
    """From the drawn page, since a barcode may be an image, a font or a set of rectangles."""
    bitmap = page.render(scale=BARCODE_PIXELS / max(*page.get_size(), 1), grayscale=True)
    pixels: Any = memoryview(bitmap.buffer)  # any buffer will do, and NumPy is slow to load
    image = zxingcpp.ImageView(pixels, bitmap.width, bitmap.height, zxingcpp.ImageFormat.Lum, bitmap.stride)
    return tuple(found.bytes.decode("latin-1") for found in zxingcpp.read_barcodes(image, formats=_FORMATS))
