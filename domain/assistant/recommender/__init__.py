"""Recommends three places, and explains the first."""

from dataclasses import replace

from domain.assistant.acknowledgements import acknowledge
from domain.assistant.citations import citation_of
from domain.assistant.context import TurnContext
from domain.assistant.recommender.explanations import details, sights_line, why
from domain.assistant.recommender.ranking import RankedDestination, Shortlist, choose
from domain.assistant.replies import Action, Reply
from domain.assistant.state import DialogueState, Facet, Need
from domain.assistant.wording import paragraphs
from domain.retrieval.passages import Section


async def recommend(context: TurnContext) -> tuple[Reply, DialogueState]:
    said, before, state, say = context.said, context.before, context.state, context.say
    is_unchanged = (state.wishes, state.month, state.origin) == (before.wishes, before.month, before.origin)
    wants_others = is_unchanged and (
        said.has("MORE") or (state.rejected == before.rejected and not said.has("ELSEWHERE"))
    )
    passed_over = [*state.offered] if wants_others else []
    passed_over += [state.place] if state.place and said.has("SIMILAR") else []
    choice = await choose(state, context.places, context.services.retriever, passed_over)
    if not choice.by_fairness:
        text = paragraphs(acknowledge(context), _why_none(context, choice, wants_others and bool(state.offered)))
        return Reply(text=text, action=Action.REQUEST_INFORMATION, found=False), state

    shown = choice.by_fairness
    ids = tuple(each.recommendation.destination_id for each in shown)
    first = f"1. {why(context, shown[0].option)}\n{details(context, shown[0])}"
    others = "\n".join(f"{number}. {_in_brief(context, each)}" for number, each in enumerate(shown[1:], 2))
    hint = next((say(f"hint_{need}") for need in (Need.ORIGIN, Need.MONTH) if need in state.missing), None)
    closing = None if before.offered else " ".join(filter(None, (say("closing"), hint)))
    opening = " ".join(filter(None, (acknowledge(context), say("suggestions" if others else "suggestion"))))
    passages = [context.guide(id, Section.SEE) for id in ids]
    passages += [each.evidence.passage for each in shown[:1] if each.evidence and each.evidence.relevance > 0.5]
    reply = Reply(
        text=paragraphs(opening, first, others, closing),
        action=Action.RECOMMEND,
        citations=tuple(dict.fromkeys(citation_of(passage) for passage in passages if passage)),
        recommendations=tuple(each.recommendation for each in shown),
        notices=choice.notices,
    )
    offered = tuple(dict.fromkeys((*state.offered, *ids)))
    return reply, replace(state, place=ids[0], site=None, topic=None, shortlist=ids, offered=offered)


def _in_brief(context: TurnContext, candidate: RankedDestination) -> str:
    say, option = context.say, candidate.option
    sentences = [why(context, option), sights_line(say, option.place)]
    for way in option.ways[:1]:
        sentences.append(say("away", time=say.minutes(way.minutes), mode=say(f"by_{way.mode}")))
    return " ".join(filter(None, sentences))


def _why_none(context: TurnContext, choice: Shortlist, are_all_shown: bool) -> str:
    say, region = context.say, context.state.wish(Facet.REGION)
    if are_all_shown:
        return say("no_more")
    if choice.obstacle:
        return say("none_meets", wish=say.wish(choice.obstacle))
    return say("none_in", name=say.wish(region)) if region else say("no_more")
