"""Why a place suits, in words that its profile bears out."""

from domain.assistant.context import TurnContext
from domain.assistant.recommender.matches import MET, DestinationMatch
from domain.assistant.recommender.ranking import RankedDestination
from domain.assistant.regions import regions
from domain.assistant.state import Facet, Wish
from domain.assistant.wording import capitalise

_PLAIN_FACETS = (Facet.REGION, Facet.DISTANCE, Facet.TRANSPORT)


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
    lines = []
    if sights := [name.of(say.language) for name in place.highlights[:3]]:
        lines.append(say("see", names=say.join(sights)))
    if state.month:
        lines.append(f"{climate_line(context, candidate.option)} {crowds_line(context, candidate.option)}")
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


def climate_line(context: TurnContext, option: DestinationMatch) -> str:
    say, (weather,) = context.say, option.weather
    assert option.month
    rain = (
        "dry"
        if weather.rain_mm < 40
        else "showers"
        if weather.rain_mm < 130
        else "wet"
        if weather.rain_mm < 280
        else "very_wet"
    )
    low, high = round(weather.low_c), round(weather.high_c)
    return capitalise(say("climate", month=say.month(option.month), low=low, high=high, rain=say(f"rain_{rain}")))


def crowds_line(context: TurnContext, option: DestinationMatch) -> str:
    return context.say("crowds", level=crowd_level(context, option.crowding))


def crowd_level(context: TurnContext, crowding: float) -> str:
    return context.say(f"crowds_{sum(crowding >= step for step in (0.35, 0.6, 0.8))}")
