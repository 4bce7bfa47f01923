"""Chooses what to do about a message, from its intents and the state, and does it."""

from collections.abc import Collection
from dataclasses import replace

from domain.assistant.acknowledgements import acknowledge, acknowledge_choice, ask_for, sketch_trip, small_talk
from domain.assistant.answers import answer
from domain.assistant.answers.guides import from_any_guide
from domain.assistant.changes import about_the_proposal, propose_change, wants_a_change
from domain.assistant.context import TurnContext
from domain.assistant.nlu.intents import ACCEPT, REJECT
from domain.assistant.recommender import recommend
from domain.assistant.replies import Action, Intent, Reply
from domain.assistant.state import DialogueState, Topic
from domain.assistant.wording import paragraphs

MOST_ASKINGS = 2
_OF_TRAVEL = (
    "SUGGEST",
    "SOMEWHERE",
    "INSIST",
    "UNSURE",
    "LIKE",
    "PARTY",
    "PLACE",
    "ELSEWHERE",
    "REGION",
    "DATE",
    "SEASON",
    "SUM",
)
_GOING = {"where", "wheres", "go", "going", "trip", "travel", "visit", "place", "di", "dau", "noi"}


async def respond(context: TurnContext, intents: Collection[Intent]) -> tuple[Reply, DialogueState]:
    """The reply, and the state after it."""
    said, before = context.said, context.before
    state = replace(context.state, awaiting=(), pending=None, trip_offered=False, proposal_id=None)
    context, unchanged = replace(context, state=state), replace(before, language=state.language, proposal_id=None)
    if said.has("RESTART") and not said.rest("RESTART"):
        return Reply(text=context.say("restarted"), action=Action.ACKNOWLEDGE), DialogueState(language=state.language)
    if wants_a_change(context):
        reply = await propose_change(context)
        pending = said.text if reply.action is Action.REQUEST_INFORMATION else None
        return reply, replace(unchanged, pending=pending, day=context.day or before.day, proposal_id=reply.proposal_id)
    if reminder := about_the_proposal(context):
        return reminder, unchanged
    if _wants_a_sketch(context, intents):
        return await sketch_trip(context), replace(state, trip_offered=True)
    says_more = said.rest() or said.has("PLACE", "SUGGEST", "NTH", "MORE", "DATE", "NO")
    if said.has("HELLO", "THANKS") and not says_more and state.accepted == before.accepted:
        return small_talk(context), unchanged
    if _is_a_question(context, intents):
        reply, state = await answer(context)
        state = replace(state, wishes=before.wishes, remark=before.remark) if _is_about_the_trip(context) else state
        verdict = acknowledge(context) if ACCEPT in intents or REJECT in intents else None
        return replace(reply, text=paragraphs(verdict, reply.text)), replace(state, awaiting=before.awaiting)
    if _is_about_the_trip(context):
        hint = Reply(text=context.say("noted_on_trip"), action=Action.ACKNOWLEDGE)
        return hint if intents else small_talk(context), unchanged
    if REJECT not in intents and _may_be_a_riddle(context) and (found := await from_any_guide(context)):
        return found[0], replace(unchanged, place=found[1], site=None, topic=None)
    return await _go_on_choosing(context, intents)


async def _go_on_choosing(context: TurnContext, intents: Collection[Intent]) -> tuple[Reply, DialogueState]:
    said, before, state = context.said, context.before, context.state
    chose = state.place in context.named and state.origin == before.origin and REJECT not in intents
    if state.place and (ACCEPT in intents or (chose and not said.has("SUGGEST", "SOMEWHERE", "MORE", "SIMILAR"))):
        if state.place in before.accepted and not said.has("PLACE", "NTH") and not before.trip_offered:
            return small_talk(context), state
        reply = await acknowledge_choice(context, state.place)
        return reply, replace(state, trip_offered=bool(reply.offer), topic=None)
    declines = (REJECT in intents or said.has("NO", "NOT")) and not said.has("MORE") and not context.named
    if before.trip_offered and declines and state.wishes == before.wishes:
        return Reply(text=context.say("as_you_wish"), action=Action.ACKNOWLEDGE), replace(before, trip_offered=False)
    if not before.awaiting and (not intents or _is_off_topic(context)):
        return small_talk(context), replace(before, language=state.language, trip_offered=False)
    is_stuck = state.missing == before.awaiting and Intent.ASK_RECOMMENDATION in intents
    insists = said.has("INSIST") or (before.awaiting and (is_stuck or said.has("UNSURE", "ELSEWHERE")))
    if state.missing and not (insists or state.offered or state.times_asked >= MOST_ASKINGS):
        return ask_for(context), replace(state, awaiting=state.missing, times_asked=state.times_asked + 1)
    return await recommend(context)


def _is_off_topic(context: TurnContext) -> bool:
    """The classifier knows only travellers, so it finds a wish in "write me a poem" and "which laptop is cheap?"."""
    said = context.said
    is_of_travel = said.has(*_OF_TRAVEL) or _GOING & set(said.bare.split()) or (said.has("WISH") and not said.asks)
    return bool(said.unheeded) and not is_of_travel and not context.state.offered


def _is_about_the_trip(context: TurnContext) -> bool:
    """On a trip, "where should we go?" asks for its sights, until the talk turns to another trip."""
    is_choosing = context.state.offered or context.state.times_asked or context.said.has("NEXT_TRIP", "REGION")
    return bool(context.trip) and not is_choosing


def _is_a_question(context: TurnContext, intents: Collection[Intent]) -> bool:
    said, state = context.said, context.state
    about_a_place = (set(context.named) - {state.origin, *state.rejected}) or said.has("SITE")
    if len(said.values("CURRENCY")) > 1 or "exchange" in said.values("TOPIC"):
        return True
    if _is_about_the_trip(context):
        has_subject = said.has("TOPIC", "BOOKED", "CODE", "SUM", "SITE") or context.day or not said.has("WISH", "PARTY")
        only_tells = not has_subject or said.has("LIKE", "YES", "NO", "NOT")
        return bool({Intent.ASK_RECOMMENDATION, Intent.INQUIRE} & set(intents) or (said.words and not only_tells))
    if said.has("SIMILAR"):
        return False
    if about_a_place and said.unheeded and not {ACCEPT, REJECT} & set(intents) and not said.has("MORE", "NOT", "LIKE"):
        return True  # "Đà Lạt chỗ nào chơi máng trượt?"
    if Intent.ASK_RECOMMENDATION in intents:  # "recommend a restaurant in Huế" is a question about Huế
        is_in_hand = (
            state.place and (said.has("THERE") or not (said.has("WISH") or said.unheeded)) and REJECT not in intents
        )
        is_local = (about_a_place or is_in_hand) and not said.has("SOMEWHERE")
        return bool(is_local and (context.topics - {Topic.OVERVIEW} or (about_a_place and not said.has("MORE"))))
    if Intent.INQUIRE in intents:  # "what about the mountains?" is a wish
        is_a_wish = Intent.PROVIDE_PREFERENCE in intents and said.has("WISH", "REGION") and not about_a_place
        is_a_wish = is_a_wish and not said.unheeded
        return not (is_a_wish and said.values("TOPIC") in ([], ["overview"]))
    return bool(said.asks and said.unheeded and not intents)


def _may_be_a_riddle(context: TurnContext) -> bool:
    """ "Which city is the home of pizza?" reads like a wish, but a guide may answer it outright."""
    said, before, state = context.said, context.before, context.state
    is_personal = said.has("LIKE", "PARTY", "DATE", "SEASON", "LENGTH", "SUM", "MORE", "INSIST", "UNSURE")
    if Topic.NEARBY in context.topics and context.named and said.unheeded and not is_personal:
        return True  # "canoeing near Cát Bà" need not say where the traveller lives
    is_choosing = state.origin != before.origin or (state.offered and state.wishes != before.wishes)
    return said.asks and len(said.unheeded) > 1 and not is_personal and not is_choosing


def _wants_a_sketch(context: TurnContext, intents: Collection[Intent]) -> bool:
    said, before, place = context.said, context.before, context.state.place
    if not place or _is_about_the_trip(context) or REJECT in intents or said.has("NOT", "THANKS", "MORE"):
        return False
    gives_a_length = said.days and place in context.named and not (said.asks or said.unheeded or said.has("SUGGEST"))
    if said.has("PLAN") or gives_a_length:
        return not context.trip or place in context.state.accepted
    agrees = ACCEPT in intents or said.has("YES") or said.days or said.when
    return bool(before.trip_offered and place == before.place and agrees and Intent.INQUIRE not in intents)
