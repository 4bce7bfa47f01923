"""One reply, from a message and a state: parse, classify, track, and respond."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date, datetime

from domain.assistant.context import AssistantServices, TripContext, TurnContext, local_now
from domain.assistant.dialogue import respond
from domain.assistant.nlu.classifier import Classifier
from domain.assistant.nlu.cues import covered_by
from domain.assistant.nlu.delays import minutes_in, says_late
from domain.assistant.nlu.intents import ACCEPT, REJECT, asked_of, classify, question_in
from domain.assistant.nlu.local_sites import with_local_site
from domain.assistant.nlu.own_bookings import with_leg
from domain.assistant.nlu.references import day_number, origin_given, with_ordinals_settled
from domain.assistant.nlu.utterance import Utterance, parse_message
from domain.assistant.places import KnownDestinations
from domain.assistant.replies import Intent, Reply
from domain.assistant.state import DialogueState
from domain.assistant.state_tracker import add_similar_interests, update_state
from domain.assistant.wording import Translator
from domain.catalog.atlas import Atlas
from domain.i18n import Language
from domain.language_model import LanguageModel
from domain.requests.text.words import as_typed


@dataclass(frozen=True)
class Assistant:
    services: AssistantServices
    classifier: Callable[[], Awaitable[Classifier]]
    model: LanguageModel | None = None

    async def reply(
        self,
        text: str,
        before: DialogueState,
        now: datetime,
        trip: TripContext | None = None,
        language: Language | None = None,
    ) -> tuple[Reply, DialogueState]:
        """From templates and quotations alone. Without a `language`, it follows the traveller's."""
        atlas, profiles, classifier = await asyncio.gather(
            self.services.planner.catalog.atlas(), self.services.retriever.profiles(), self.classifier()
        )
        places, now = KnownDestinations(atlas, profiles), local_now(now, trip)
        towns = _towns_in_hand(before, atlas, trip)
        sites = await self.services.planner.catalog.sites_in(towns) if towns else ()

        def parse(text: str) -> Utterance:
            said = with_ordinals_settled(_completed(text, before, atlas, towns, now.date()), before)
            return with_local_site(with_leg(said) if trip or said.has("BOOKED") else said, sites, atlas.site_names)

        said = await asyncio.to_thread(parse, text)
        state = replace(before, language=language or said.language)

        after_recommendation = bool(before.offered)
        labelled = await asked_of(self.model, said, classifier, after_recommendation) if self.model else None
        intents = classify(said, classifier, after_recommendation) if labelled is None else labelled
        if set(intents) <= {ACCEPT} and origin_given(said, before):
            intents = (Intent.PROVIDE_PREFERENCE,)
        state = await asyncio.to_thread(update_state, state, said, intents, classifier)
        if said.has("SIMILAR") and (id := state.place or before.place) and (profile := places.profile(id)):
            state = add_similar_interests(state, profile.tags)
        if Intent.INQUIRE in intents and (ACCEPT in intents or REJECT in intents):
            said = await asyncio.to_thread(lambda: parse(question_in(said, classifier)))

        context = TurnContext(
            services=self.services, places=places, said=said, before=before, state=state, trip=trip, now=now
        )
        reply, state = await respond(context, intents)
        fell_back = (
            (Translator(state.language).notice("INTENTS_READ_LOCALLY"),) if self.model and labelled is None else ()
        )
        return replace(reply, intents=intents, notices=(*reply.notices, *fell_back)), state


def _towns_in_hand(state: DialogueState, atlas: Atlas, trip: TripContext | None) -> set[str]:
    request = trip.plan.request if trip else None
    return atlas.town_ids((*(request.destination_ids if request else ()), *filter(None, [state.place])))


def _completed(text: str, state: DialogueState, atlas: Atlas, towns: set[str], today: date) -> Utterance:
    """A bare place, day or delay completes the message that was waiting for one."""
    said = parse_message(text, atlas, today, state.language, towns)
    is_a_delay = state.pending and minutes_in(said) and not said.asks
    if is_a_delay and says_late(both := parse_message(f"{state.pending} {text}", atlas, today, state.language, towns)):
        return both
    gives_a_day = said.has("DATE") or day_number(said) is not None
    if not state.pending or not (gives_a_day or said.has("PLACE", "SITE")) or said.rest("PART"):
        return said
    earlier = parse_message(state.pending, atlas, today, state.language, towns)
    stale = covered_by(earlier.each("DATE")) if gives_a_day else set()
    kept = as_typed([word for at, word in enumerate(earlier.words) if at not in stale and word.bare != "."])
    return parse_message(f"{kept} {text}", atlas, today, state.language, towns)
