"""A getaway's whole plan. Its parts are made side by side, and one that fails leaves the others standing."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from domain.clock import round_up
from domain.errors import ErrorCode, Refusal
from domain.getaways import costs, estimates, schedule
from domain.getaways.journeys import Journeys, journeys_by
from domain.getaways.model import ListedGetaway
from domain.getaways.places import Places
from domain.getaways.verdict import verdict_on
from domain.getaways.web import lookups
from domain.getaways.web.reader import Web
from domain.getaways.wording import notice, say
from domain.i18n import Language, Text
from domain.itinerary.budget import with_budget
from domain.itinerary.facts import Fact, FactStatus, FactTopic
from domain.itinerary.plan import Plan
from domain.itinerary.pricing import budget_of
from domain.itinerary.stops import Transfer
from domain.itinerary.summary import title_of
from domain.itinerary.wording import counted
from domain.planner.planner import Planner
from domain.requests.model import TripRequest
from domain.travel.estimates import TravelEstimate
from domain.travel.terminals import around_a_ride
from domain.trips.progress import Report

LookUp = Callable[[Web, ListedGetaway], Awaitable[list[Fact]]]


async def make_plan(entry: ListedGetaway, places: Places, planner: Planner, web: Web | None, report: Report) -> Plan:
    wishes, place, way = entry.wishes, entry.place, entry.way
    language, journeys = wishes.language, _journeys(entry, way, way, places)

    async def look_up(topic: FactTopic, how: LookUp, *, is_needed: bool = True) -> list[Fact]:
        if not is_needed:
            return []
        facts = await lookups.or_failed(topic, how(web, entry), language) if web else []
        has_failed = any(fact.status is FactStatus.FAILED for fact in facts)
        report(topic, language, "part_failed" if has_failed else "part_done", part=say(topic, language))
        return facts

    async def solve() -> Plan | None:
        plan = await schedule.plan_days(entry, journeys, planner)
        report("schedule", language)
        return plan

    solving = asyncio.ensure_future(solve())
    looking_up = asyncio.gather(
        look_up(FactTopic.WAY_OUT, lookups.way_out),
        look_up(FactTopic.WAY_BACK, lookups.way_back),
        look_up(FactTopic.LODGING, lookups.lodging, is_needed=wishes.days > 1),
        look_up(FactTopic.FOOD, lookups.food),
        look_up(FactTopic.SIGHTS, lookups.sights, is_needed=not place.highlights),
    )
    plan, (rides_out, rides_back, hotels, dishes, sights) = await asyncio.gather(solving, looking_up)
    out, back = _no_quicker_than(rides_out, way), _no_quicker_than(rides_back, way)
    if (out, back) != (way, way):
        journeys = _journeys(entry, out, back, places)
        plan = await schedule.plan_days(entry, journeys, planner)
    if not plan:
        plan = await _outline(entry, journeys, planner, sights, dishes)
        sights = [*estimates.sights(entry), *sights]
    *_, way_home = (stop for stop in plan.stops if isinstance(stop, Transfer))
    journeys = replace(journeys, back=way_home)  # it may leave earlier

    beds = plan.request.bed_level if plan.request else costs.levels(way, place, wishes)[0]
    facts = (
        *(estimates.journey(FactTopic.WAY_OUT, journeys.out, out, entry), *rides_out),
        *(estimates.journey(FactTopic.WAY_BACK, journeys.back, back, entry), *rides_back),
        *(*estimates.lodging(entry, journeys.out.to.name, beds), *hotels),
        *(*estimates.food(entry), *dishes, *sights),
    )
    plan = replace(
        plan,
        request=_as_from_home(plan, entry, places),
        notices=(*plan.notices, notice("TIMES_ESTIMATED" if web else "NOT_LOOKED_UP", language)),
        facts=facts,
    )
    visited = await planner.catalog.sites([visit.site_id for day in plan.days for visit in day.visits])
    budget = budget_of(plan, places.catalog, visited)  # anew, since a hotel's price may have been found
    plan = with_budget(plan, budget)
    total, town = budget.total.to(wishes.currency), places.town_of(place)
    return replace(plan, verdict=verdict_on(entry, journeys, total, plan.days, visited, town))


def _journeys(entry: ListedGetaway, out: TravelEstimate, back: TravelEstimate, places: Places) -> Journeys:
    if journeys := journeys_by(out, back, entry.place, entry.wishes, places):
        return journeys
    raise Refusal(ErrorCode.INFEASIBLE, "no_time_there", "getawayId")


def _no_quicker_than(rides: Sequence[Fact], way: TravelEstimate) -> TravelEstimate:
    """The days are fitted again if a page says that the ride alone takes longer than we allowed for it all."""
    ride = max((ride.minutes or 0 for ride in rides), default=0)
    return replace(way, minutes=round_up(ride + around_a_ride(way.mode))) if ride > way.minutes else way


async def _outline(
    entry: ListedGetaway, journeys: Journeys, planner: Planner, sights: Sequence[Fact], food: Sequence[Fact]
) -> Plan:
    wishes, place = entry.wishes, entry.place
    dishes = list(dict.fromkeys([*(fact.name for fact in food if fact.name), *place.dishes]))
    sources = {name.of(wishes.language): say("our_guide", wishes.language) for name in place.highlights}
    sources |= {sight.name: sight.source for sight in sights if sight.name}

    def summary(language: Language) -> str:
        names = {"place": place.name.of(language), "home": wishes.home.name.of(language)}
        return say("outline_summary", language, days=counted("days", wishes.days, language), **names)

    return Plan(
        title=title_of([place.name], wishes.days, wishes.language),
        summary=Text(summary(Language.VI), summary(Language.EN)),
        days=await schedule.suggest_days(entry, journeys, planner, sources, dishes),
        written_in=wishes.language,
        notices=(notice("OUTLINE_ONLY", wishes.language, place=place.name.of(wishes.language)),),
    )


def _as_from_home(plan: Plan, entry: ListedGetaway, places: Places) -> TripRequest | None:
    """So that planning the saved trip anew keeps the journeys."""
    home = entry.wishes.home.destination_id
    if not plan.request or home not in places.catalog.destinations:
        return plan.request
    return replace(plan.request, origin_id=home, start=None, end=None)
