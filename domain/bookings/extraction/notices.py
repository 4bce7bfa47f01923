"""What the traveller should check. No message holds a code or a price, so a viewer may see any of them."""

from datetime import date

from domain.i18n import Notice

NO_BOOKING = Notice("NO_BOOKING_FOUND", "We found no booking in this document. You can type one in.")
NO_TEXT = Notice("NO_TEXT", "This document has no text: it looks like a scan. Upload the original, or type it in.")
NO_DATE = Notice("DATE_MISSING", "We could not find this booking's date.")
YEAR_ASSUMED = Notice("YEAR_ASSUMED", "The document gives no year, so we took the likeliest.")
ENDS_BEFORE_START = Notice("DATES_OUT_OF_ORDER", "As written, this booking ends before it starts.")
CANCELLED = Notice("SAYS_CANCELLED", "The document speaks of a cancellation. Check that this booking still stands.")
TIMES_DISAGREE = Notice("TIMES_DISAGREE", "The document gives two different times for this booking.")
TIMES_UNSURE = Notice(
    "TIMES_UNSURE", "The times have no labels, and others stand near. Check that we took the right ones."
)
SHARED_PRICE = Notice("PRICE_COVERS_SEVERAL", "The price is the document's total, and covers its other bookings too.")
SEVERAL_CODES = Notice("SEVERAL_CODES", "The document has several booking codes. We took the nearest.")
BY_MODEL = Notice("READ_BY_MODEL", "A language model read this booking. Check it against the document.")
UNGROUNDED = Notice("VALUE_DROPPED", "The language model gave a value that is not in the document. We left it out.")
MODEL_FAILED = Notice("MODEL_UNAVAILABLE", "The language model gave no answer, so only our own rules read this.")
MODEL_SAW_PART = Notice("MODEL_READ_PART", "The language model read only the beginning of this long document.")


def ambiguous_date(taken: date, other: date) -> Notice:
    message = f"A date reads two ways. We took {taken.day} {taken:%B}; it may mean {other.day} {other:%B}."
    return Notice("AMBIGUOUS_DATE", message)


def zone_assumed(zone: str) -> Notice:
    return Notice("TIME_ZONE_ASSUMED", f"We could not tell a place's time zone, and took {zone}.")


def attachment_skipped(cause: str) -> Notice:
    return Notice("ATTACHMENT_SKIPPED", f"An attachment was left out. {cause}")
