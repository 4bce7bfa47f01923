"""Times, codes and prices from confirmed bookings, and policies from the trip's documents."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time, timedelta

from domain.assistant.answers.excerpts import narrow_excerpt
from domain.assistant.citations import MOST_QUOTES, NEARLY_AS_RELEVANT
from domain.assistant.context import TripContext, TurnContext
from domain.assistant.nlu.cues import covered_by
from domain.assistant.nlu.own_bookings import BACK
from domain.assistant.nlu.utterance import Utterance
from domain.assistant.replies import Citation, Reply
from domain.assistant.state import Topic
from domain.assistant.wording import Translator, capitalise, paragraphs
from domain.bookings.facts import BookingFacts
from domain.bookings.model import Booking
from domain.itinerary.stops import BookingKind
from domain.requests.text.words import as_typed

MOST_BOOKINGS = 6
_TOPICS = ("booking", "price", "schedule", "duration")
_UNDERSTOOD = ("BOOKED", "LEG", "CODE", "TIME", "PART", *(f"TOPIC:{topic}" for topic in _TOPICS))
_ON_EVERY_PAGE = ("hotel", "room", "flight", "khách sạn", "khach san", "phòng", "chuyến bay", "chuyen bay")
_OF_A_CITY = {Topic.SEE, Topic.DO, Topic.EAT, Topic.WHEN_TO_GO, Topic.GET_AROUND, Topic.CROWDS, Topic.FESTIVALS}


async def from_bookings(context: TurnContext) -> Reply | None:
    trip, said, say = context.trip, context.said, context.say
    if (
        not trip
        or not (said.has("BOOKED", "CODE", "LEG") or Topic.BOOKING in context.topics)
        or said.rest(*_UNDERSTOOD)
    ):
        return None
    if context.topics & {Topic.ROUTE, Topic.NEARBY} and said.has("SITE", "PLACE"):
        return None
    wants_code, wants_price = said.has("CODE") and "flight number" not in said.bare, Topic.PRICE in context.topics
    if (wants_code or (wants_price and "ve" not in said.bare.split())) and not trip.is_insider:
        return Reply(text=say("not_for_viewer"), found=False)
    found = bookings_meant(context, trip, said.values("BOOKED"))
    lacks_time = not wants_code and not wants_price and not all(each.facts.starts_at for each in found)
    lacks_figure = not any(each.facts.price if wants_price else each.facts.confirmation_code for each in found)
    if not found or ((wants_code or wants_price) and lacks_figure and trip.is_insider):
        return await from_documents(context) or Reply(text=say("no_booking"), found=False)
    text = "\n".join(_told(say, each.facts, wants_price, said.values("END")) for each in found)
    if lacks_time and (quoted := await from_documents(context)):
        return Reply(text=paragraphs(text, quoted.text), citations=quoted.citations, notices=quoted.notices)
    return Reply(text=text, citations=tuple(filter(None, map(_evidence, found))))


def bookings_meant(context: TurnContext, trip: TripContext, kinds: Collection[str]) -> list[Booking]:
    """Of these kinds, if any; of the leg and the day that were named; and still ahead, if any is."""
    found = _of_the_leg(context, trip, [each for each in trip.bookings if not kinds or each.facts.kind in kinds])
    found = [each for each in found if each.facts.is_on(context.day)] if context.day else found
    ahead = [each for each in found if (each.facts.end_date or each.facts.start_date or date.max) >= context.now.date()]
    return (ahead or found)[:MOST_BOOKINGS]


def _of_the_leg(context: TurnContext, trip: TripContext, bookings: list[Booking]) -> list[Booking]:
    """The way out lies in the trip's first half, with no day of sights before it. The way back mirrors it."""
    if not (legs := context.said.each("LEG")):
        return bookings
    has_arrived = context.now.date() > trip.dates[0]
    is_back = legs[0].value == BACK or (has_arrived and context.said.words[legs[0].end - 1].bare == "out")  # "fly out"
    middle = datetime.combine(trip.dates[0], time.min) + timedelta(len(trip.dates) / 2)
    seeing = [day.date for day in trip.plan.days if day.visits]

    def is_of_it(facts: BookingFacts) -> bool:
        if not facts.kind.is_journey or not (day := facts.start_date):
            return False
        start = datetime.combine(day, facts.starts_at.time() if facts.starts_at else time(12))
        if is_back:
            return start >= middle and day >= max(seeing, default=day)
        return start <= middle and day <= min(seeing, default=day)

    return [each for each in bookings if is_of_it(each.facts)]


async def from_documents(context: TurnContext) -> Reply | None:
    trip, say, said = context.trip, context.say, context.said
    if not trip or not trip.is_insider:
        return None
    is_of_booking = said.has("BOOKED", "CODE", "MEAL") or context.topics & {Topic.POLICY, Topic.BOOKING}
    if not is_of_booking and (said.has("SITE") or context.topics & _OF_A_CITY or not said.rest("TOPIC")):
        return None
    question = _telling(said)
    results = await context.services.retriever.search_documents(trip.saved.id, question, language=say.language)
    if not results.answers:
        return None
    async with context.services.uow.reading() as repos:
        filenames = {each.id: each.filename for each in await repos.documents.of_trips([trip.saved.id])}
    readable = filenames.keys() - _of_other_bookings(context, trip)
    best = {hit.passage.document_id: hit for hit in reversed(results.answers) if hit.passage.document_id in readable}
    hits = [hit for hit in results.answers if hit in best.values()]
    passages = [hit.passage for hit in hits[:MOST_QUOTES] if hit.relevance >= hits[0].relevance - NEARLY_AS_RELEVANT]
    citations, quotes = [], []
    for number, passage in enumerate(passages, 1):
        name, excerpt = filenames[passage.document_id], narrow_excerpt(passage.text, question, said.language)
        title = f"{name}: {passage.heading}" if passage.heading else name
        citations.append(Citation(title=title, excerpt=excerpt, document_id=passage.document_id, page=passage.page))
        quotes.append(say("document_quote", name=name, page=passage.page, text=excerpt, number=number))
    return Reply(text=paragraphs(*quotes), citations=tuple(citations), notices=results.notices) if quotes else None


def _of_other_bookings(context: TurnContext, trip: TripContext) -> set[str | None]:
    """The hotel's terms do not answer a question about the flight, nor the way out's one about the way back."""
    said = context.said
    kinds = [mark.value for mark in said.each("BOOKED") if not said.before(mark, "FROM")]
    own = {each.document_id for each in _of_the_leg(context, trip, trip.bookings) if each.facts.kind in kinds}
    return {each.document_id for each in trip.bookings} - own if own or said.has("LEG") else set()


def _telling(said: Utterance) -> str:
    """Any confirmation names a hotel, a place and a price, so those words must not answer "has the hotel a pool?"."""
    everywhere = [mark for mark in said.each("BOOKED") if said.typed(mark.start, mark.end).lower() in _ON_EVERY_PAGE]
    everywhere += [mark for mark in said.marks if mark.kind in ("PLACE", "REGION", "LEG") or mark.value == Topic.PRICE]
    dropped = covered_by(everywhere) if said.rest(*_UNDERSTOOD) else set()
    return as_typed([word for at, word in enumerate(said.words) if at not in dropped])


def _evidence(booking: Booking) -> Citation | None:
    facts = booking.facts
    if not facts.excerpt or not booking.document_id:
        return None
    return Citation(title=facts.title, excerpt=facts.excerpt, document_id=booking.document_id, page=facts.page)


def _told(say: Translator, facts: BookingFacts, with_price: bool, ends: Sequence[str]) -> str:
    """Of a stay, only the `ends` that were asked for, if any."""
    wording = "stay" if facts.kind is BookingKind.LODGING else "journey" if facts.kind.is_journey else "event"
    parts = []
    for end, moment, place in (
        ("start", facts.starts_at or facts.start_date, facts.start_place),
        ("end", facts.ends_at or facts.end_date, facts.end_place),
    ):
        where = f" ({place.name})" if place and facts.kind.is_journey and place.name not in facts.title else ""
        if moment and (end in ends or not ends or wording != "stay"):
            parts.append(say(f"{wording}_{end}", when=say.when(moment), where=where))
    sentences = [f"{facts.title}: {'; '.join(parts)}." if parts else f"{facts.title}."]
    if facts.service_number and facts.service_number not in facts.title:
        sentences.append(say("service_number", number=facts.service_number))
    venue = facts.address or (facts.start_place.name if facts.start_place else None)
    if wording != "journey" and venue and venue not in facts.title:
        sentences.append(say("place_is", name=venue))
    if facts.confirmation_code:
        sentences.append(say("code", code=facts.confirmation_code))
    if with_price and facts.price:
        sentences.append(say("price", price=say.money(facts.price)))
    return capitalise(" ".join(sentences))
