"""Replies that need no search: asking, noting, and offering the trip."""

from collections.abc import Sequence
from dataclasses import replace

from domain.assistant.context import TurnContext
from domain.assistant.replies import Action, Reply, TripOffer
from domain.assistant.state import Facet, Need, Wish
from domain.assistant.wording import bullet_list, capitalise, paragraphs
from domain.errors import Refusal
from domain.requests.model import RequestFields

USUAL_DAYS = 3
FEWEST_SITES = 3  # that make a place worth planning
# The wishes that the planner reads: for or against, only for, and as the nearest interest that it has.
_EITHER_WAY = {"history", "architecture", "religious", "museums", "food", "scenery", "beach", "hiking"}
_IF_WANTED = {"mountains", "family", "cheap", "moderate", "luxury", "easy"}
_NEAREST = {
    **dict.fromkeys(("lake", "river", "wildlife", "parks"), "scenery"),
    **dict.fromkeys(("old_town", "castles", "archaeology"), "history"),
}


def small_talk(context: TurnContext) -> Reply:
    if context.said.has("THANKS"):
        return Reply(text=context.say("welcome"), action=Action.ACKNOWLEDGE)
    opening = "hello" if context.said.has("HELLO") else "all_right" if not context.said.rest("NO") else "unclear"
    ability = "can_help_on_trip" if context.trip else "can_go_on" if context.state.shortlist else "can_help"
    return Reply(
        text=f"{context.say(opening)} {context.say(ability)}", action=Action.ACKNOWLEDGE, found=opening != "unclear"
    )


def ask_for(context: TurnContext) -> Reply:
    say, before = context.say, context.before
    lives_afar = any(context.said.before(mark, "FROM") for mark in context.said.each("ELSEWHERE"))
    needs = (need for need in context.state.missing if need is not Need.ORIGIN or not lives_afar)
    questions = " ".join(say(f"ask_{need}") for need in needs)
    text = " ".join(filter(None, (acknowledge(context) or (None if before.times_asked else say("gladly")), questions)))
    return Reply(text=f"{text} {say('or_insist')}", action=Action.REQUEST_INFORMATION)


def acknowledge(context: TurnContext) -> str | None:
    """What the message changed, so that a misreading shows at once."""
    before, state, say = context.before, context.state, context.say
    facts = [say.wish(wish) for wish in state.wishes if wish not in before.wishes]
    if state.origin and state.origin != before.origin:
        facts.append(say("from", name=context.name(state.origin)))
    if state.month and state.month != before.month:
        facts.append(say("in_month", month=say.month(state.month)))
    sentences = [say("noted", facts=", ".join(facts))] if facts else []
    for key, now, then in (("dropped", state.rejected, before.rejected), ("chosen", state.accepted, before.accepted)):
        if names := [context.name(id) for id in now if id not in then]:
            sentences.append(say(key, names=say.join(names)))
    if context.said.has("ELSEWHERE"):
        mark = context.said.each("ELSEWHERE")[0]
        key = "origin_not_covered" if context.said.before(mark, "FROM") or before.awaiting else "not_covered"
        sentences.append(say(key, name=context.said.typed(mark.start, mark.end)))
    return " ".join(sentences) or None


async def acknowledge_choice(context: TurnContext, id: str) -> Reply:
    say, name, profile = context.say, context.name(id), context.places.profile(id)
    if profile and profile.advisory:
        return Reply(text=say("advisory", name=name), action=Action.ACKNOWLEDGE)
    offer = await _offer(context, id)
    next_step = say("offer", days=context.state.days or USUAL_DAYS) if offer else say("cannot_plan", name=name)
    others = [context.name(each) for each in context.state.accepted if each not in (id, *context.before.accepted)]
    chosen = say("both_chosen", names=say.join([name, *others]), name=name) if others else say("chosen", names=name)
    return Reply(text=f"{chosen} {next_step}", action=Action.ACKNOWLEDGE, offer=offer)


async def sketch_trip(context: TurnContext) -> Reply:
    """The plan that the offer would give, in a few lines. Nothing is saved."""
    say, id, planner = context.say, context.state.place, context.services.planner
    assert id
    state = replace(context.state, days=context.said.days or context.state.days)
    if not (offer := await _offer(replace(context, state=state), id)):
        return await acknowledge_choice(context, id)
    try:
        plan = await planner.plan(await planner.understand(RequestFields(text=offer.text)))
    except Refusal as refusal:
        return Reply(text=say("cannot_sketch", cause=refusal.message), action=Action.ACKNOWLEDGE, found=False)
    lines = (f"{say.day(day.date)}: {', '.join(v.name for v in day.visits) or say('free_day')}" for day in plan.days)
    text = paragraphs(bullet_list(say("sketch", name=context.name(id)), lines), say("not_saved"))
    return Reply(text=text, action=Action.ACKNOWLEDGE, offer=offer)


async def _offer(context: TurnContext, id: str) -> TripOffer | None:
    state, say, said = context.state, context.say, context.said
    if len(await context.catalog.sites_in(context.places.towns(id))) < FEWEST_SITES:
        return None
    parts = [say("request", days=state.days or USUAL_DAYS, name=context.name(id))]
    if state.origin and context.places.base(state.origin).id not in context.places.towns(id):
        parts.append(say("from", name=context.name(state.origin)))
    if said.when and said.date_is_a_day:
        parts.append(f"{said.when:%d/%m/%Y}")
    elif month := said.month or state.month:
        parts.append(say("in_month", month=say.month(month)))
    return TripOffer(id, capitalise(", ".join((*parts, *map(say.wish, _planned_for(state.wishes))))))


def _planned_for(wishes: Sequence[Wish]) -> list[Wish]:
    """Likes come first, since a "no" reaches over the list that follows it."""
    read = [wish for wish in wishes if wish.value in _EITHER_WAY or (wish.wanted and wish.value in _IF_WANTED)]
    nearest = dict.fromkeys(_NEAREST[wish.value] for wish in wishes if wish.wanted and wish.value in _NEAREST)
    read += [Wish(Facet.INTEREST, value) for value in nearest if all(wish.value != value for wish in read)]
    return sorted(read, key=lambda wish: not wish.wanted)
