"""What a restless traveller might do to a trip. Most of it is sensible, and some of it is not."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count
from random import Random

from tests.resolvers.replanning.traveller import custom_stop, starts

SURROUNDINGS = """query($names: [String!]) {
    sites(filter: {destinations: $names}, first: 60) { nodes {
        id prominence location { lat lng } town { name(language: EN) gateways { kind name location { lat lng } } } } }
    restaurants(filter: {destinations: $names}) { nodes { id } } }"""


@dataclass
class RandomChanges:
    random: Random
    sites: list
    restaurants: list
    numbers: count  # so that no two names are alike, and none is a part of another

    @classmethod
    async def around(cls, api, destinations, random):
        found = await api(SURROUNDINGS, names=destinations)
        return cls(random, found["sites"]["nodes"], found["restaurants"]["nodes"], count(100))

    def edit(self, trip):
        pick, day = self.random.choice, self.random.choice(trip.days)
        moment, site = self._moment(day, range(6, 23)), pick(self.sites)["id"]
        own = custom_stop(self._name("Friend"), moment, _later(moment, pick([17, 45, 60, 600])), self._near(day))
        edits = [
            {"addVisit": {"siteId": site}},
            {"addVisit": {"siteId": site, "day": day["number"], "position": pick([None, 0, len(day["stops"])])}},
            {"addMeal": {"day": day["number"], "kind": pick(["BREAKFAST", "LUNCH", "DINNER"])}},
            own,
            own,
        ]
        if visits := trip.stops("Visit"):
            key = pick(visits)["key"]
            edits += [
                {"moveStop": {"stopKey": key, "day": day["number"]}},
                {"moveStop": {"stopKey": key, "day": day["number"], **pick([{"startsAt": moment}, {"position": 0}])}},
                {"setDuration": {"stopKey": key, "minutes": pick([20, 45, 150])}},
                {"removeStop": key},
                {"lockStop": key},
            ]
        if stops := trip.stops("Visit", "Meal", "Transfer", "CustomStop"):
            stop = pick(stops)
            edits.append({"unlockStop" if stop["locked"] else pick(["lockStop", "removeStop"]): stop["key"]})
        if meals := trip.stops("Meal"):
            restaurant = pick([None, *(each["id"] for each in self.restaurants)])
            edits.append({"setRestaurant": {"stopKey": pick(meals)["key"], "restaurantId": restaurant}})
        if customs := trip.stops("CustomStop"):
            times = {"startsAt": moment, "endsAt": _later(moment, 40)}
            edits.append({"updateCustomStop": {"stopKey": pick(customs)["key"], **times}})
        return pick(edits)

    def dates(self, trip):
        first, last = (date.fromisoformat(trip.days[index]["date"]) for index in (0, -1))
        early, late = self.random.choice([(0, 1), (0, 1), (-1, 0), (0, -1), (1, 0), (1, 1), (9, 9)])
        first += timedelta(early)
        return {"setDates": {"startDate": str(first), "endDate": str(max(first, last + timedelta(late)))}}

    def replan(self, trip, mode):
        pick = self.random.choice
        day = pick([day for day in trip.days if trip.stops("Visit", day=day["number"])] or trip.days)
        if mode == "OPTIMIZE":
            return pick([{}, {"date": day["date"]}, {"request": {"pace": pick(["RELAXED", "PACKED"])}}])
        if mode == "RAINY_DAY":
            return {"date": day["date"]}
        if visits := trip.stops("Visit", day=day["number"]):
            missed = pick(visits)
            at = starts(missed) + timedelta(minutes=pick([20, 50, 120]))
            return {"at": at.isoformat(), **pick([{"nextStopKey": missed["key"]}, {"location": missed["location"]}])}
        return {"at": self._moment(day, range(8, 18))}

    def booking(self, trip):
        pick, day = self.random.choice, self.random.choice(trip.days)
        kind = pick(["FLIGHT", "FLIGHT", "TRAIN", "LODGING", "LODGING", "ACTIVITY", "ACTIVITY", "RESTAURANT", "RENTAL"])
        title = self._name(kind.title())
        booking = {"kind": kind, "title": title, "startPlace": {"name": title, "location": self._near(day)}}
        if kind == "LODGING":
            check_out = date.fromisoformat(day["date"]) + timedelta(pick([1, 1, 2]))
            return booking | {"startDate": day["date"], "endDate": str(check_out)}
        if kind == "FLIGHT":
            airport, abroad = self._gateway("AIRPORT"), {"name": pick(["BKK", "SIN"])}
            ways = [(trip.days[0], abroad, airport), (trip.days[-1], airport, abroad)]
            day, booking["startPlace"], booking["endPlace"] = pick([*ways, *ways, (day, airport, None)])
        elif kind == "TRAIN":
            booking |= {"startPlace": self._gateway("STATION"), "endPlace": self._gateway("STATION")}
        elif kind == "ACTIVITY" and (visits := trip.stops("Visit", day=day["number"])) and pick([True, False]):
            visit = pick(visits)
            booking |= {"title": visit["name"], "startPlace": {"name": visit["name"], "location": visit["location"]}}
            if pick([True, False]):
                return booking | {"startDate": day["date"]}
        moment = self._moment(day, [12, 19] if kind == "RESTAURANT" else range(5, 23))
        end = _later(moment, pick([70, 150, 700 if kind == "TRAIN" else 100]))
        return booking | {"startsAt": f"{moment}+07:00", "endsAt": pick([f"{end}+07:00", f"{end}+07:00", None])}

    def _name(self, word):
        return f"{word} {next(self.numbers)}"

    def _moment(self, day, hours):
        return f"{day['date']}T{self.random.choice(hours):02}:{self.random.choice(['00', '17', '47'])}:00"

    def _near(self, day):
        """Mostly near that day's lodging; else anywhere in the trip's region, or unknown."""
        anywhere = self.random.choice(self.sites)["location"]
        centre = self.random.choice([day["end"] or anywhere] * 4 + [anywhere, None])
        return centre and {axis: degrees + self.random.uniform(-0.01, 0.01) for axis, degrees in centre.items()}

    def _gateway(self, kind):
        town = self.random.choice([site for site in self.sites if site["prominence"] >= 4] or self.sites)["town"]
        gateway = next((each for each in town["gateways"] if each["kind"] == kind), town)
        return {"name": gateway["name"], "location": gateway.get("location")}


def _later(moment, minutes):
    return (datetime.fromisoformat(moment) + timedelta(minutes=minutes)).isoformat()
