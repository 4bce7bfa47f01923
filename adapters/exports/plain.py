"""A plan for a terminal."""

from collections.abc import Iterator

from domain.i18n import Language, Messages, weekday_name
from domain.itinerary.plan import Day, Plan
from domain.itinerary.stops import Meal, Stop, Transfer, Visit
from domain.travel.legs import Leg

say = Messages("exports", "plans").say
_MARGIN = " " * 15


def as_text(plan: Plan) -> str:
    language = plan.language
    lines = [plan.summary.of(language)]
    for number, day in enumerate(plan.days, 1):
        lines += ["", *_day(day, number, language)]
    if plan.cost:
        lines += ["", say("cost", language, amount=f"{plan.cost.amount:,} {plan.cost.currency}")]
    return "\n".join([*lines, *(f"! {notice.message}" for notice in plan.notices)])


def _day(day: Day, number: int, language: Language) -> Iterator[str]:
    weekday = weekday_name(day.date.weekday(), language).title()
    yield say("day_heading", language, number=number, weekday=weekday, date=day.date)
    for stop in day.stops:
        yield from _leg(stop.leg, language)
        yield f"  {stop.starts_at:%H:%M}–{stop.ends_at:%H:%M}  {stop.name}"
        if detail := _detail(stop, language):
            yield _MARGIN + detail
    yield from _leg(day.return_leg, language)
    if day.overnight:
        yield "  " + say("night", language, place=day.overnight.name)


def _leg(leg: Leg | None, language: Language) -> Iterator[str]:
    if leg and leg.minutes:
        how = say(f"by_{leg.mode}", language)
        yield (_MARGIN + "↓ " + say("leg", language, minutes=leg.minutes, km=leg.meters / 1000, how=how))


def _detail(stop: Stop, language: Language) -> str:
    parts = [stop.reason] if isinstance(stop, Visit) else []
    if isinstance(stop, Meal):
        parts.append(f"{say(stop.kind, language).capitalize()}: {', '.join(stop.dishes[:4])}".removesuffix(": "))
    if isinstance(stop, Transfer) and stop.via:
        parts.append(" → ".join(place.name for place in stop.via) + ".")
    if stop.included_meals:
        parts.append(say("includes", language, meals=", ".join(say(kind, language) for kind in stop.included_meals)))
    return " ".join(parts)
