"""Questions about a place, answered by quoting its guides."""

from collections.abc import Sequence
from functools import partial

from domain.assistant.citations import MOST_QUOTES, NEARLY_AS_RELEVANT, quote
from domain.assistant.context import TurnContext
from domain.assistant.nlu.own_bookings import is_own
from domain.assistant.recommender.explanations import sights_line
from domain.assistant.replies import Reply
from domain.assistant.state import Topic
from domain.retrieval.passages import Hit, Passage, SearchMode, Section
from domain.text.normalize import fold

DOUBTFUL, SURE = 0.25, 0.7  # of relevance
_OF_THE_WAY = {Topic.ROUTE, Topic.GET_AROUND}  # with no trip, "how do I get to my hotel?" asks about the town
_SECTIONS = {Topic(each): each for each in Section if each.name in Topic.__members__ and each is not Section.OVERVIEW}


async def from_guides(context: TurnContext) -> Reply | None:
    said, place = context.said, None if context.said.has("SITE") and not context.named else context.place
    if is_own(said) and (context.trip or not context.topics & _OF_THE_WAY):
        return None
    if place and (passages := await _sections(context, place)):
        return quote(context.say, passages, _lead(context, place, passages))
    is_of_booking = context.trip and (
        said.has("CODE") or {"LODGING", "FLIGHT"} & set(said.values("BOOKED")) or Topic.POLICY in context.topics
    )
    if (said.has("ELSEWHERE") and not context.named) or (is_of_booking and not said.has("SITE", "PLACE")):
        return None
    if not place and not said.has("SITE") and not said.rest("TOPIC", "WISH", "BOOKED", "TIME", "CODE"):
        return None
    found = await _searched(context, context.named or ([place] if place else []))
    return found[0] if found else None


async def from_any_guide(context: TurnContext) -> tuple[Reply, str] | None:
    """With the place that answers. The one under discussion is tried first."""
    return (await _searched(context, [context.place]) if context.place else None) or await _searched(context, [])


async def _searched(context: TurnContext, ids: Sequence[str]) -> tuple[Reply, str] | None:
    say = context.say
    search = partial(context.services.retriever.search, context.said.text, destination_ids=ids, language=say.language)
    results = await search(rerank=False)
    if (
        results.mode is not SearchMode.SPARSE
        and DOUBTFUL < max((hit.relevance for hit in results.hits), default=0) < SURE
    ):
        results = await search(rerank=True)  # which takes longer than all the rest of a turn
    hits = [hit for hit in results.answers if hit.relevance >= results.answers[0].relevance - NEARLY_AS_RELEVANT]
    if not (passages := [hit.passage for hit in hits if _is_about(context, hit, is_placed=bool(ids))]):
        return None
    id = passages[0].destination_id
    is_unsafe = not ids and (profile := context.places.profile(id)) and profile.advisory
    warning = say("advisory", name=context.name(id)) if is_unsafe else None
    return quote(say, passages[: MOST_QUOTES if ids else 1], warning, results.notices), id


async def _sections(context: TurnContext, id: str) -> list[Passage]:
    """A plain "what should I eat?" asks for a whole section, which no search need find."""
    asked = [topic for topic in _SECTIONS if topic in context.topics]
    if (
        context.said.has("SITE")
        or not asked
        or context.said.rest(*(f"TOPIC:{each}" for each in (*asked, "overview")), "MEAL")
    ):
        return []
    sections, profile = [_SECTIONS[topic] for topic in asked], context.places.profile(id)
    if sections == [Section.STAY_SAFE] and profile and profile.advisory:
        sections = [Section.GET_IN]  # which gives the reason
    passages = list(filter(None, (context.guide(id, section) for section in sections)))
    if len(passages) < len(sections):  # an imported guide has more sections
        results = await context.services.retriever.search(
            context.name(id), destination_ids=[id], sections=sections, rerank=False, language=context.state.language
        )
        titles = {passage.title for passage in passages}
        passages += [hit.passage for hit in results.hits if hit.passage.title not in titles][:1]
    return passages[:MOST_QUOTES]


def _lead(context: TurnContext, id: str, passages: list[Passage]) -> str | None:
    """Before a quotation in another language, its gist in the traveller's."""
    say, profile = context.say, context.places.profile(id)
    if not profile or passages[0].language is say.language:
        return None
    if passages[0].section is Section.EAT and profile.dishes:
        return say("dishes", names=say.join(profile.dishes))
    return sights_line(say, profile, most=None) if passages[0].section is Section.SEE else None


def _is_about(context: TurnContext, hit: Hit, *, is_placed: bool) -> bool:
    """A passage must hold the names that we do not know. With no place in mind, it needs such a name, or to be sure."""
    passage, sites, names = hit.passage, context.said.values("SITE"), context.said.unknown_names
    versions = (f"{each.title} {each.text}" for each in (passage, passage.translation) if each)
    words = fold(" ".join((*versions, passage.keywords))).split()
    if not is_placed and sites:
        return passage.site_id in sites
    return (is_placed or bool(names) or hit.relevance >= SURE) and all(word.bare in words for word in names)
