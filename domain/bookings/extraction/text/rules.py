"""The drafts in a text, each with the code and the price that are its own."""

from dataclasses import replace

from domain.bookings.extraction import notices
from domain.bookings.extraction.draft import BookingDraft, Point, WrittenDate
from domain.bookings.extraction.ports import Gazetteer
from domain.bookings.extraction.text.clues import Clues
from domain.bookings.extraction.text.legs import legs_in
from domain.bookings.extraction.text.segments import segments_in
from domain.bookings.extraction.text.stays import stays_in, ticket_in
from domain.bookings.extraction.text.words import says
from domain.money import Money


def drafts_in(clues: Clues, gazetteer: Gazetteer, first_day: WrittenDate | None = None) -> list[BookingDraft]:
    """`first_day` is when the first booking starts, where that is known from outside the text."""
    stays = stays_in(clues, gazetteer)
    legs = list(segments_in(clues, gazetteer)) or legs_in(clues, gazetteer)
    legs = [(line, leg) for line, leg in legs if leg.service or not stays]
    found = sorted([*legs, *stays], key=lambda each: each[0]) or ticket_in(clues, gazetteer)
    cancelled = (notices.CANCELLED,) if says("cancelled", clues.text) else ()
    drafts: list[BookingDraft] = []
    for line, draft in found:
        draft = _with_code(replace(draft, notices=draft.notices + cancelled), clues, line, found[0][0])
        if not (drafts or draft.start.day):
            draft = replace(draft, start=replace(draft.start, day=first_day))
        drafts.append(_connecting(draft, drafts[-1]) if drafts else draft)
    if drafts and (price := price_in(clues)):
        several = len({(draft.service, draft.start.day) for draft in drafts}) > 1
        drafts[0] = replace(drafts[0], price=price, notices=drafts[0].notices + (notices.SHARED_PRICE,) * several)
    return drafts


def price_in(clues: Clues) -> Money | None:
    """The greatest total, or else the only price."""
    totals = [price.value for price in clues.prices if price.topic == "total"]
    prices = {price.value for price in clues.prices if price.topic == "price"}
    if totals:
        return max((total for total in totals if total.currency == totals[0].currency), key=lambda total: total.amount)
    return prices.pop() if len(prices) == 1 else None


def _with_code(draft: BookingDraft, clues: Clues, line: int, first_line: int) -> BookingDraft:
    """Codes stand above their bookings if the first one does, and otherwise below."""
    codes = [code for code in clues.codes if code.topic == "code"] or clues.codes
    if not codes:
        return draft
    above, below = [code for code in codes if code.line <= line], [code for code in codes if code.line > line]
    code = above[-1] if codes[0].line <= first_line or not below else below[0]
    several = len({each.value for each in codes}) > 1
    return replace(draft, code=code.value, notices=draft.notices + (notices.SEVERAL_CODES,) * several)


def _connecting(leg: BookingDraft, before: BookingDraft) -> BookingDraft:
    """A leg with a time and no date follows on from the one before it."""
    if leg.start.day or not (leg.kind.is_journey and before.kind.is_journey and leg.start.clock):
        return leg
    clocks = [clock for clock in (before.start.clock, before.end.clock, leg.start.clock) if clock]
    day = before.end.day or before.start.day
    clocks = clocks[-2:] if before.end.day else clocks
    if day is None or clocks != sorted(clocks):
        return leg  # past a midnight, which day is a guess
    return replace(leg, start=Point(day, leg.start.clock, leg.start.place))
