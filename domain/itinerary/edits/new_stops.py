"""Visits and meals that a plan did not have. They get their times when they are placed."""

from dataclasses import replace
from datetime import timedelta

from domain.catalog.restaurant import MealKind, Restaurant
from domain.catalog.site import Site
from domain.clock import moment_at, round_up
from domain.itinerary.context import PlanContext
from domain.itinerary.costs import meal_cost, ticket_cost
from domain.itinerary.edits.working_copy import WorkingCopy
from domain.itinerary.limits import DAY_START, MEALTIMES
from domain.itinerary.plan import Day
from domain.itinerary.scoring import site_score
from domain.itinerary.sights import start_windows
from domain.itinerary.stops import Meal, Visit
from domain.itinerary.wording import say
from domain.planner.prizes import dishes_to_look_for
from domain.planner.reasons import reason_for
from domain.travel.roads import Waypoint


def new_visit(draft: WorkingCopy, site: Site, day: Day) -> Visit:
    context, town = draft.context, draft.context.town_of(site)
    fitting = [minutes for _, _, minutes in start_windows(site, day.date, town)]
    starts_at = moment_at(day.date, DAY_START, town.time_zone)
    return Visit(
        key=draft.new_key(f"visit-{site.id}"),
        name=site.name.of(context.request.language),
        location=Waypoint.of_site(site, town).location,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=max(fitting, default=round_up(site.visit_minutes))),
        site_id=site.id,
        score=site_score(site, context.request, 0),
        reason="",
        part_ids=tuple(part.id for part in context.sights.parts.get(site.id, ())),
        cost=ticket_cost(site, context.request.people, context.currency or town.currency),
    )


def rescore(context: PlanContext, visit: Visit, day: Day, *, was_asked_for: bool) -> Visit:
    """With the score and the reason of the hour that it has now."""
    site, hour = context.sites[visit.site_id], day.forecast.nearest(visit.starts_at)
    parts = [context.sites[id] for id in visit.part_ids if id in context.sites]
    bases = [base.km_to(site.location) for base in (day.start, day.end) if base]
    return replace(
        visit,
        score=site_score(site, context.request, min(bases, default=0), hour),
        reason=reason_for(site, parts, context.request, visit.starts_at, visit.ends_at, hour, is_must=was_asked_for),
    )


def new_meal(draft: WorkingCopy, kind: MealKind, day: Day, restaurant: Restaurant | None) -> Meal:
    zone = draft.context.town_of(restaurant).time_zone if restaurant else day.time_zone
    starts_at = moment_at(day.date, MEALTIMES[kind].earliest, zone)
    ends_at = starts_at + timedelta(minutes=MEALTIMES[kind].minutes)
    key = draft.new_key(f"{kind}-{day.date}")
    meal = Meal(key=key, name="", location=None, starts_at=starts_at, ends_at=ends_at, kind=kind)
    return seat_meal(draft.context, meal, day, restaurant)


def seat_meal(context: PlanContext, meal: Meal, day: Day, restaurant: Restaurant | None) -> Meal:
    """The meal at a restaurant, or with none, left to the traveller."""
    town = context.town_of(restaurant) if restaurant else context.town_of_day(day)
    currency = context.currency or (town.currency if town and town.id else None)
    return replace(
        meal,
        name=restaurant.name if restaurant else say(f"free_{meal.kind}", context.request.language),
        location=restaurant.location if restaurant else None,
        restaurant_id=restaurant.id if restaurant else None,
        dishes=restaurant.specialties if restaurant else dishes_to_look_for(town, context.request) if town else (),
        cost=meal_cost(restaurant, context.request, currency) if currency else None,
    )
