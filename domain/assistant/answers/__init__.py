"""Answers a question from the first source that can. Each source gives None for what is not its kind of question."""

from dataclasses import replace

from domain.assistant.answers.bookings import from_bookings, from_documents
from domain.assistant.answers.departures import when_to_leave
from domain.assistant.answers.exchange import exchange
from domain.assistant.answers.facts import from_profiles
from domain.assistant.answers.guides import from_guides
from domain.assistant.answers.nearby import nearby
from domain.assistant.answers.routes import route
from domain.assistant.answers.schedule import from_schedule, more_sights
from domain.assistant.answers.sites import from_site
from domain.assistant.answers.weather import weather
from domain.assistant.context import TurnContext
from domain.assistant.nlu.own_bookings import is_own
from domain.assistant.replies import Action, Reply
from domain.assistant.state import DialogueState, Topic
from domain.assistant.wording import paragraphs

SOURCES = (
    exchange,
    weather,
    from_site,
    nearby,
    when_to_leave,
    from_bookings,
    more_sights,
    from_schedule,
    route,
    from_documents,
    from_profiles,
    from_guides,
)


async def answer(context: TurnContext) -> tuple[Reply, DialogueState]:
    for source in SOURCES:
        if reply := await source(context):
            break
    else:
        reply = _nothing(context)
    profile = context.places.profile(context.place) if context.place else None
    if profile and profile.advisory:
        reply = replace(
            reply, text=paragraphs(context.say("advisory", name=context.name(profile.destination_id)), reply.text)
        )
    topic = next((topic for topic in Topic if topic in context.topics - {Topic.OVERVIEW}), None)
    if not topic and any(each.tool == "exchange_rate" for each in reply.tools):
        topic = Topic.EXCHANGE
    pending = context.said.text if reply.action is Action.REQUEST_INFORMATION else None
    place = context.place if context.named else context.state.place
    return reply, replace(
        context.state, place=place, topic=topic, day=context.day or context.state.day, pending=pending
    )


def _nothing(context: TurnContext) -> Reply:
    said, say = context.said, context.say
    if (marks := said.each("ELSEWHERE")) and not context.named:
        return Reply(text=say("not_covered", name=said.typed(marks[0].start, marks[0].end)), found=False)
    if said.unknown_names and said.unknown_names == said.rest("TOPIC") and not context.named:
        return Reply(text=say("unknown_name", name=" ".join(word.typed for word in said.unknown_names)), found=False)
    if context.trip:
        return Reply(text=say("nothing_on_trip" if context.trip.is_insider else "nothing_for_viewer"), found=False)
    is_of_booking = is_own(said) or (said.has("BOOKED") and not context.place and not said.unheeded)
    if said.has("CODE") or context.topics & {Topic.SCHEDULE, Topic.BOOKING} or is_of_booking:
        return Reply(text=say("no_trip"), found=False)
    if context.place and (context.named or said.has("THERE", "TOPIC")):
        return Reply(text=say("nothing_about", name=context.name(context.place)), found=False)
    if not context.place and (context.topics or said.has("THERE")) and not said.rest("TOPIC", "WISH"):
        return Reply(text=say("which_place"), action=Action.REQUEST_INFORMATION, found=False)
    return Reply(text=say("nothing"), found=False)
