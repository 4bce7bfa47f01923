"""All that a reply is made from."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from domain.assistant.nlu.cues import covered_by
from domain.assistant.nlu.references import day_meant, origin_in, places_meant
from domain.assistant.nlu.utterance import Utterance
from domain.assistant.places import KnownDestinations
from domain.assistant.ports import Amenities, Rates
from domain.assistant.state import DialogueState, Topic
from domain.assistant.wording import Translator
from domain.bookings.model import Booking
from domain.bookings.ports import BookingUnitOfWork
from domain.catalog.ports import Catalog
from domain.catalog.site import Site
from domain.clock import VIETNAM_ZONE
from domain.geo import Coordinates
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import BookedStop, Transfer
from domain.planner.planner import Planner
from domain.retrieval.passages import Passage, Section
from domain.retrieval.retriever import Retriever
from domain.trips.callers import Caller
from domain.trips.model import Role, Trip

_SUBJECTS = ("DATE", "PLACE", "SITE", "NTH", "PART", "SUM", "CURRENCY", "SEASON")
_LINKS = {  # all that a question may say besides its subject, to go on with the one before
    *("and", "or", "so", "then", "ok", "what", "how", "about", "in", "on", "at", "for", "to", "from", "the", "day"),
    *("va", "con", "vay", "thi", "sao", "o", "vao", "tu", "di", "ngay", "hom", "cho", "cai", "noi", "neu"),
}


@dataclass(frozen=True)
class AssistantServices:
    retriever: Retriever
    planner: Planner
    uow: BookingUnitOfWork
    rates: Rates | None = None
    amenities: Amenities | None = None


@dataclass(frozen=True, slots=True)
class TripContext:
    """A conversation's trip, without what its caller's role may not see."""

    caller: Caller
    saved: Trip
    plan: Plan
    bookings: list[Booking]  # the confirmed ones, in order of time

    @property
    def is_insider(self) -> bool:
        return self.saved.role.covers(Role.EDITOR)

    @property
    def dates(self) -> list[date]:
        return [day.date for day in self.plan.days]

    def on(self, day: date | None) -> Day | None:
        return next((each for each in self.plan.days if each.date == day), None)

    def base_on(self, day: Day) -> Coordinates | None:
        """The night's, or else the night before's. A day of travel may start and end at a far-off airport."""
        for each in reversed(self.plan.days):
            if each.overnight and 0 <= (day.date - each.date).days <= 1:
                return each.end or each.overnight.location
        booked = (stop.reservation.kind for stop in day.stops if isinstance(stop, BookedStop))
        travels = any(kind.is_journey for kind in booked) or any(isinstance(stop, Transfer) for stop in day.stops)
        return None if travels else day.start


@dataclass(frozen=True, kw_only=True)
class TurnContext:
    services: AssistantServices
    places: KnownDestinations
    said: Utterance
    before: DialogueState  # as the message found it
    state: DialogueState  # with the message taken in
    trip: TripContext | None
    now: datetime  # in the trip's time zone

    @property
    def say(self) -> Translator:
        return Translator(self.state.language)

    def name(self, id: str) -> str:
        return self.places.name(id, self.state.language)

    def guide(self, id: str, section: Section) -> Passage | None:
        return self.places.guide(id, section, self.state.language)

    @property
    def catalog(self) -> Catalog:
        return self.services.planner.catalog

    async def site_in_hand(self) -> Site | None:
        """The one named, or else the one under discussion."""
        id = next(iter(self.said.values("SITE")), None if self.named else self.state.site)
        return (await self.catalog.sites([id])).get(id) if id else None

    @property
    def named(self) -> list[str]:
        return list(dict.fromkeys(id for _, id in places_meant(self.said, self.state)))

    @property
    def day(self) -> date | None:
        """The one that this message names."""
        return day_meant(self.said, self.trip.dates if self.trip else (), self.now.date())

    @property
    def place(self) -> str | None:
        """The one named, or else where the trip is on the day in question, or else the one under discussion."""
        if self.named:
            return self._goal() if Topic.ROUTE in self.topics else self.named[0]
        if self.said.has("ELSEWHERE", "REGION"):
            return None
        if self.state.place and not (self.trip and self.day):
            return self.state.place
        return self.trips_place() or self.state.place

    @property
    def topics(self) -> set[Topic]:
        """A bare "and in July?" goes on with the topic before."""
        own = {Topic(value) for value in self.said.values("TOPIC")}
        subjects = covered_by(self.said.each(*_SUBJECTS))
        others = {word.bare for at, word in enumerate(self.said.words) if at not in subjects and word.bare.isalpha()}
        goes_on = subjects and others <= _LINKS and self.state.rejected == self.before.rejected
        return {self.state.topic} if goes_on and self.state.topic else own

    def asks_only(self, topic: Topic, *also: str) -> bool:
        """Whether the message is a plain question on this topic, with no word that its answer would ignore."""
        return topic in self.topics and not self.said.rest(f"TOPIC:{topic}", "TOPIC:overview", *also)

    def _goal(self) -> str:
        """Of a question about the way: "from Sài Gòn to there" is about the place that was under discussion."""
        if not (start := origin_in(self.said)):
            return self.named[-1]
        return next((id for id in self.named if id != start.value), self.before.place or start.value)

    def trips_place(self) -> str | None:
        if not self.trip:
            return None
        plan, day = self.trip.plan, self.trip.on(self.day or self.now.date()) or self.trip.plan.days[0]
        ids = plan.request.destination_ids if plan.request else tuple(self.places.profiles)
        booked = (each.facts.end_place or each.facts.start_place for each in self.trip.bookings)
        points = (
            *(visit.location for visit in reversed(day.visits) if not day.overnight),
            self.trip.base_on(day),
            day.end,
            day.start,
            *(stop.location for stop in day.stops),
            *(each.location for each in booked if each),
        )
        if not (point := next(filter(None, points), None)):
            return ids[0] if plan.request else None
        km, id = min((self.places.base(id).location.km_to(point), id) for id in ids)
        return id if plan.request or km < 40 else None


def local_now(now: datetime, trip: TripContext | None) -> datetime:
    days = trip.plan.days if trip else ()
    zone = next((day.time_zone for day in days if day.date >= now.date()), days[-1].time_zone if days else VIETNAM_ZONE)
    return now.astimezone(ZoneInfo(zone))
