"""Edits and replans as a restless traveller might ask for them."""

from datetime import datetime, time, timedelta

from domain.catalog.restaurant import MealKind
from domain.geo import Coordinates
from domain.itinerary.edits import model
from domain.itinerary.stops import CustomStop
from domain.requests.model import Pace, RequestFields
from domain.trips.proposals.replan import Replan, ReplanMode
from tests.domain.itinerary.scenes import stops_of


def random_edit(random, plan, sites, restaurants):
    stops, number = stops_of(plan), random.randint(1, len(plan.days))
    day, key = plan.days[number - 1], random.choice([stop.key for stop in stops] or ["none"])
    position, moment = random.choice([None, random.randint(0, len(day.stops))]), _moment(random, day)
    own = random.choice([stop.key for stop in stops if isinstance(stop, CustomStop)] or [key])
    start = plan.days[0].date + timedelta(random.randint(-2, 2))
    return random.choice(
        [
            model.AddVisit(random.choice(sites).id),
            model.AddVisit(random.choice(sites).id, number, position),
            model.AddMeal(number, random.choice(list(MealKind))),
            model.AddCustomStop(
                "Mine", moment, moment + timedelta(minutes=random.choice([17, 60, 800])), _near(random, day)
            ),
            model.UpdateCustomStop(own, starts_at=moment),
            model.MoveStop(key, number, position),
            model.MoveStop(key, number, None, moment),
            model.SetDuration(key, random.choice([7, 45, 200])),
            model.SetRestaurant(key, random.choice([None, *(place.id for place in restaurants)])),
            model.RemoveStop(key),
            model.LockStop(key),
            model.LockStop(key),
            model.UnlockStop(key),
            model.SetDates(start, random.choice([None, start + timedelta(random.randint(0, 4))])),
        ]
    )


def random_replan(random, plan):
    day = random.choice(plan.days)
    return random.choice(
        [
            Replan(ReplanMode.OPTIMIZE, request=random.choice([None, RequestFields(pace=random.choice(list(Pace)))])),
            Replan(ReplanMode.RAINY_DAY, day.date),
            Replan(ReplanMode.RUNNING_LATE, at=_moment(random, day), location=_near(random, day)),
        ]
    )


def _moment(random, day):
    return datetime.combine(day.date, time(random.randint(6, 22), random.choice([0, 13, 30])))


def _near(random, day):
    if day.start and random.random() < 0.6:
        return Coordinates(day.start.lat + random.uniform(-0.02, 0.02), day.start.lng + random.uniform(-0.02, 0.02))
    return None
