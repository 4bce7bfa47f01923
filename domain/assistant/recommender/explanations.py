"""Why a place suits, in words that its profile bears out."""

from bisect import bisect

from domain.assistant.context import TurnContext
from domain.assistant.recommender.matches import MET, DestinationMatch
from domain.assistant.recommender.ranking import RankedDestination
from domain.assistant.regions import regions
from domain.assistant.state import Facet, Wish
from domain.assistant.wording import Translator, capitalise
from domain.catalog.profiles import Profile

_PLAIN_FACETS = (Facet.REGION, Facet.DISTANCE, Facet.TRANSPORT)
_RAIN_STEPS_MM = (40, 130, 280)
_CROWDING_STEPS = (0.35, 0.6, 0.8)


def why(context: TurnContext, option: DestinationMatch) -> str:
    say, place = context.say, option.place
    wishes = [wish for wish in context.state.wishes if wish.wanted and wish.facet not in _PLAIN_FACETS]
    met = [say.wish(wish) for wish in wishes if option.meets(wish) >= MET]
    unmet = [say.wish(wish) for wish in wishes if option.meets(wish) < MET - 0.15]
    name = context.name(place.destination_id)
    if place.country in regions():
        name += f" ({regions()[place.country].name.of(say.language).removeprefix('the ')})"
    if met:
        sentence = say("fits", name=name, wishes=say.join(met))
    elif known_for := [say.wish(Wish(Facet.INTEREST, tag)) for tag in place.tags[:3]]:
        sentence = say("known_for", name=name, wishes=say.join(known_for))
    else:
        sentence = name
    return sentence + (say("but_not", wishes=say.join(unmet)) if unmet else "") + "."


def details(context: TurnContext, candidate: RankedDestination) -> str:
    say, state, place, advice = context.say, context.state, candidate.option.place, candidate.recommendation
    lines = [sights] if (sights := sights_line(say, place)) else []
    if state.month:
        lines.append(f"{climate_line(say, place, state.month)} {crowds_line(say, place, state.month)}")
        if held := [each.name.of(say.language) for each in place.festivals if state.month in each.months]:
            lines.append(say("in_season", names=say.join(held[:2])))
    if place.green_stays:
        lines.append(say("green_stays", names=say.join(place.green_stays)))
    if advice.greenest_way and state.origin:
        lines.append(say("greenest", origin=context.name(state.origin), way=say.way(advice.greenest_way)))
        if (quickest := candidate.option.ways[0]).minutes < advice.greenest_way.minutes * 0.6:
            lines[-1] += " " + say("quickest", way=say.way(quickest))
    if advice.quieter_month:
        lines.append(say("quieter", month=say.month(advice.quieter_month)))
    return "\n".join(f"   - {capitalise(line)}" for line in lines)


def sights_line(say: Translator, place: Profile, most: int | None = 3) -> str | None:
    sights = [name.of(say.language) for name in place.highlights[:most]]
    return say("see", names=say.join(sights)) if sights else None


def climate_line(say: Translator, place: Profile, month: int) -> str:
    weather = place.climate_in(month)
    rain = ("dry", "showers", "wet", "very_wet")[bisect(_RAIN_STEPS_MM, weather.rain_mm)]
    low, high = round(weather.low_c), round(weather.high_c)
    return capitalise(say("climate", month=say.month(month), low=low, high=high, rain=say(f"rain_{rain}")))


def crowds_line(say: Translator, place: Profile, month: int) -> str:
    return say("crowds", level=crowd_level(say, place, month))


def crowd_level(say: Translator, place: Profile, month: int) -> str:
    return say(f"crowds_{bisect(_CROWDING_STEPS, place.crowding_in(month))}")
