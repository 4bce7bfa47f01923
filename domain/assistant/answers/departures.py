"""When to set off for a booked flight or train, from the plan's way to it."""

import re
from datetime import timedelta

from domain.assistant.answers.bookings import bookings_meant
from domain.assistant.context import TripContext, TurnContext
from domain.assistant.replies import Reply
from domain.assistant.wording import Translator
from domain.bookings.model import Booking
from domain.itinerary.stops import BookedStop, BookingKind

_ASKS_THE_TIME = re.compile(r"\b(?:when|what time|how early|may gio|(?:khi|luc) nao|bao gio)\b")
_SETS_OFF = re.compile(r"\b(?:(?:i|we|to) leave (?:\w+ ){0,2}(?:for|to catch)|set off|kip)\b")
_UNDERSTOOD = ("TIME", "AIRPORT", "BOOKED", "LEG", "PART", "TOPIC:route", "TOPIC:schedule")
_ALSO_SAID = {"head", "set", "off", "catch", "early", "roi", "mat", "kip", "co"}


async def when_to_leave(context: TurnContext) -> Reply | None:
    trip, said, say = context.trip, context.said, context.say
    kinds = [kind for kind in said.values("BOOKED") if BookingKind(kind).is_journey]
    is_asked = _ASKS_THE_TIME.search(said.bare) and (
        _SETS_OFF.search(said.bare) if kinds else said.has("AIRPORT")
    )  # "when does my flight leave the airport?" asks for the booking
    if not trip or not is_asked or {word.bare for word in said.rest(*_UNDERSTOOD)} - _ALSO_SAID:
        return None
    found = bookings_meant(context, trip, kinds or [BookingKind.FLIGHT])
    ahead = [each for each in found if each.facts.starts_at and each.facts.starts_at > context.now]
    if not ahead:
        return Reply(text=say("no_booking"), found=False)
    return Reply(text="\n".join(_told(say, trip, each) for each in ahead))


def _told(say: Translator, trip: TripContext, booking: Booking) -> str:
    facts = booking.facts
    assert facts.starts_at
    departure = f"{facts.title}: {say('journey_start', when=say.when(facts.starts_at), where='')}."
    for day in trip.plan.days:
        for at, stop in enumerate(day.stops):
            if not isinstance(stop, BookedStop) or stop.reservation.booking_id != booking.id:
                continue
            there = stop.starts_at - timedelta(minutes=stop.minutes_before)
            while at and not day.stops[at].leg and day.stops[at - 1].location == stop.entrance:
                at -= 1  # such as a meal at the airport
            if not (leg := day.stops[at].leg) or not leg.minutes:  # from home, which the plan does not know
                return f"{departure} {say('be_there', time=there)}"
            advice = say(
                "set_off",
                time=there - timedelta(minutes=leg.minutes),
                name=day.stops[at - 1].name if at else say("your_base"),
                way=f"{say.minutes(leg.minutes)} {say(f'by_{leg.mode}')}",
                there=there,
            )
            return f"{departure} {advice}"
    return f"{departure} {say('not_planned_around')}"
