"""What a destination's profile says: its cost, crowds and festivals, and why it was suggested."""

from collections.abc import Callable

from domain.assistant.citations import quote
from domain.assistant.context import TurnContext
from domain.assistant.recommender.explanations import climate_line, crowd_level, crowds_line, why
from domain.assistant.recommender.matches import MET, DestinationMatch
from domain.assistant.replies import Reply
from domain.assistant.state import Facet, Topic, Wish
from domain.assistant.wording import bullet_list, paragraphs
from domain.catalog.profiles import Profile
from domain.retrieval.passages import Section

_ASKED_OF_A_PLACE = ("family", "easy")


async def from_profiles(context: TurnContext) -> Reply | None:
    if not (profiles := _compared(context)):
        return None
    tellers: dict[Topic, Callable[[TurnContext, Profile], str | None]] = {
        Topic.WHY: _why,
        Topic.COST: _cost,
        Topic.CROWDS: _crowds,
        Topic.FESTIVALS: _festivals,
        Topic.SLEEP: _green_stays,
    }
    for topic, tell in tellers.items():
        also = ("TOPIC:when_to_go", "TOPIC:price") if topic in (Topic.CROWDS, Topic.COST) else ()
        lines = [tell(context, each) for each in profiles] if context.asks_only(topic, *also) else []
        if text := "\n".join(filter(None, lines)):
            order = context.say("why_order") if topic is Topic.WHY and context.state.offered else None
            return Reply(text=paragraphs(text, order))
    if (
        context.topics <= {Topic.OVERVIEW}
        and not context.said.rest("TOPIC:overview")
        and context.said.has("TOPIC", "PLACE", "NTH", "THERE")
    ):
        return _overview(context, profiles[0])
    return _suitability(context, profiles[0])


def _compared(context: TurnContext) -> list[Profile]:
    """Those named, or all that were suggested for "which of them…", or the one under discussion."""
    is_of_all = (
        context.said.has("ALL")
        or {"which", "compare", "sanh"} & set(context.said.bare.split())
        or "nao re" in context.said.bare
    )
    of_all = context.state.shortlist if is_of_all and Topic.WHEN_TO_GO not in context.topics else ()
    ids = context.named or of_all or ([context.place] if context.place else [])
    return [] if context.said.has("SITE") else list(filter(None, map(context.places.profile, ids)))


def _option(context: TurnContext, place: Profile) -> DestinationMatch:
    on_trip = context.trip.dates[0].month if context.trip else None
    return DestinationMatch(place, context.said.month or on_trip or context.state.month, ())


def _why(context: TurnContext, place: Profile) -> str:
    option = _option(context, place)
    return " ".join(
        filter(None, (why(context, option), _cost(context, place), _crowds(context, place) if option.month else None))
    )


def _cost(context: TurnContext, place: Profile) -> str | None:
    say = context.say
    among = say("in_vietnam" if place.country == "VN" else "in_europe")
    return (
        None if place.derived else say(f"cost_{place.cost_level}", name=context.name(place.destination_id), among=among)
    )


def _crowds(context: TurnContext, place: Profile) -> str | None:
    say, name, month = context.say, context.name(place.destination_id), _option(context, place).month
    if place.derived:
        return None
    ordered = sorted(range(1, 13), key=place.crowding_in)
    quiet, busy = (say.join(map(say.month, sorted(months))) for months in (ordered[:2], ordered[-2:]))
    then = f"{name}:"
    if month:
        then = say("crowds_in", name=name, month=say.month(month), level=crowd_level(say, place, month))
    return then if Topic.WHY in context.topics else f"{then} {say('seasons', busy=busy, quiet=quiet)}"


def _festivals(context: TurnContext, place: Profile) -> str | None:
    say, name, month = context.say, context.name(place.destination_id), context.said.month
    held = [each for each in place.festivals if not month or month in each.months]
    lines = [
        f"{each.name.of(say.language)}: {say.join(map(say.month, each.months))}" for each in held or place.festivals
    ]
    heading = say("festivals", name=name) if held else say("no_festival_then", name=name, month=say.month(month or 1))
    return bullet_list(heading, lines[:8]) if lines else None


def _green_stays(context: TurnContext, place: Profile) -> str | None:
    return context.say("green_stays", names=context.say.join(place.green_stays)) if place.green_stays else None


def _overview(context: TurnContext, place: Profile) -> Reply:
    say, id = context.say, place.destination_id
    if month := context.said.month:  # "is Vienna nice in winter?"
        crowds = "" if place.derived else f" {crowds_line(say, place, month)}"
        lead = f"{context.name(id)}: {climate_line(say, place, month)}{crowds}"
        return quote(say, [context.guide(id, Section.WHEN_TO_GO)], lead)
    passages = [context.guide(id, section) for section in (Section.SEE, Section.DO)]
    return quote(say, passages, why(context, _option(context, place)))


def _suitability(context: TurnContext, place: Profile) -> Reply | None:
    """ "Is it good for children?" A place that is not known for something may still have it, so that is no "no"."""
    say, asked = context.say, context.said.values("WISH")
    if len(asked) != 1 or asked[0] not in _ASKED_OF_A_PLACE or context.said.rest("WISH") or place.derived:
        return None
    name = context.name(place.destination_id)
    if asked == ["easy"]:
        is_easy = _option(context, place).meets(Wish(Facet.WALKING, "easy")) >= MET
        passage = context.guide(place.destination_id, Section.GET_AROUND)
        return quote(say, [passage], say("easy_going" if is_easy else "strenuous", name=name))
    passage = context.guide(place.destination_id, Section.DO)
    return quote(say, [passage], say("for_families", name=name)) if "family" in place.tags else None
