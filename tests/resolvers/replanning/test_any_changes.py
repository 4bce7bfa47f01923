"""A stateful property. After any edit, booking, replan, change of dates, undo or copy there is no internal error,
no overlap or impossible leg without a notice that names it, and no choice of the traveller's is lost without one."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

import pytest

from benchmarks.replans.requests import REQUESTS
from tests.resolvers.replanning.checks import is_named, malformations, silent_conflicts
from tests.resolvers.replanning.random_changes import RandomChanges
from tests.resolvers.replanning.traveller import Refused, Trip, minutes, starts

SHORT_TRIPS = [request for request in REQUESTS.values() if 2 <= request["days"] <= 6]
ROUND = ["edit"] * 8 + ["book"] * 3 + ["cancel", "dates", "OPTIMIZE", "RAINY_DAY", "RUNNING_LATE"]
# Refusing everything would keep every rule, so only this share of each kind of action may be refused.
MOST_REFUSED = {
    "edit": 0.4,
    "book": 0.3,
    "cancel": 0.2,
    "dates": 0.75,
    "OPTIMIZE": 0.35,
    "RAINY_DAY": 0.2,
    "RUNNING_LATE": 0.35,
    "restore": 0.5,
    "copy": 0,
}


@dataclass
class Choices:
    """What the traveller decided. Each holds until they undo it, or until a notice says that it could not be kept."""

    added: dict = field(default_factory=dict)  # names, by site
    moved: dict = field(default_factory=dict)  # names and dates, by site
    resized: dict = field(default_factory=dict)  # names and minutes, by site
    removed: set = field(default_factory=set)
    booked: dict = field(default_factory=dict)  # as they were typed, by ID

    def note_edit(self, edit, before, after):
        [(verb, value)] = edit.items()
        if verb == "addVisit":
            its_own = [stop for stop in after.stops("Visit") if stop["site"]["id"] == value["siteId"]]
            visit = its_own[0] if its_own else after.visit(value["siteId"])
            assert visit, f"{value['siteId']} was not added"
            self.added[value["siteId"]] = visit["name"]
            self.removed -= {value["siteId"], visit["site"]["id"]}
        elif visit := next((stop for stop in before.stops("Visit") if stop["key"] == _key_in(edit)), None):
            site, name = visit["site"]["id"], visit["name"]
            if verb == "moveStop":
                self.moved[site] = name, after.days[value["day"] - 1]["date"]
            elif verb == "setDuration":
                self.resized[site] = name, value["minutes"]
            elif verb == "removeStop":
                self.forget(visit)
                self.removed |= set() if after.visit(site) else {site}

    def forget(self, visit):
        for site in (visit["site"], *visit["parts"]):
            for choices in (self.added, self.moved, self.resized):
                choices.pop(site["id"], None)

    def broken_in(self, trip):
        """Yields the name of each, and what happened. It is then forgotten, so that it is raised only once."""
        for site, name in list(self.added.items()):
            # Of two visits to one site, the added one may go and the planner's stay.
            if not trip.visit(site) or any(name in message for message in trip.messages("DID_NOT_FIT")):
                yield self.added.pop(site), "was added, and is gone"
        for site, (name, day) in list(self.moved.items()):
            if day not in [stop["startsAt"][:10] for stop in trip.stops("Visit") if stop["site"]["id"] == site]:
                del self.moved[site]
                yield name, f"was moved to {day}, and is not there"
        for site, (name, length) in list(self.resized.items()):
            if length not in [minutes(stop) for stop in trip.stops("Visit") if stop["site"]["id"] == site]:
                del self.resized[site]
                yield name, f"was given {length} minutes, and has not got them"
        for visit in trip.stops("Visit"):
            if visit["site"]["id"] in self.removed:
                self.removed.remove(visit["site"]["id"])
                yield visit["name"], "was removed, and is back"

    def unplanned_bookings(self, trip):
        """These stay confirmed, so each version needs its own notice."""
        stops = [stop for stop in trip.stops("BookedStop") if stop["booking"]]
        for id, booking in self.booked.items():
            times = [starts(stop) for stop in stops if stop["booking"]["id"] == id]
            if not times and (booking["kind"] != "LODGING" or booking["startDate"] < trip.days[-1]["date"]):
                yield booking["title"], "is confirmed, and has no stop"
            elif times and _is_timed(booking) and datetime.fromisoformat(booking["startsAt"]) not in times:
                yield booking["title"], "is not at its booked time"


@dataclass
class History:
    trip: Trip
    destinations: list
    changes: RandomChanges
    choices: Choices = field(default_factory=Choices)
    log: list = field(default_factory=list)

    async def step(self, action):
        """Takes the action and returns what is then wrong, or raises `Refused`."""
        before, released = self.trip, None
        if action in ("edit", "dates"):
            edit = self._logged(self.changes.edit(before) if action == "edit" else self.changes.dates(before))
            self.trip, released = await before.edit(edit), _key_in(edit)
            if self.trip.version != before.version:  # a move to where a stop is already saves nothing
                self.choices.note_edit(edit, before, self.trip)
            if action == "dates":  # the day that a visit was moved to may be gone, or have another date
                self.choices.added |= {site: name for site, (name, _) in self.choices.moved.items()}
                self.choices.moved.clear()
        elif action == "book":
            released = await self._book(self._logged(self.changes.booking(before)))
        elif action == "cancel":
            await self._cancel(self._logged(self.changes.random.choice(list(self.choices.booked))))
        elif action == "copy":
            self.trip, self.choices.booked = await before.copy(), self._logged({})
        elif action == "restore":  # as an undo, which the traveller then undoes
            undone = await before.restore(self._logged(max(1, before.version - 1)))
            self.trip = await undone.restore(before.version)
            return [*malformations(undone), *silent_conflicts(undone)]
        elif action == "OPTIMIZE" and not before.request:
            self.trip = await before.replan(action, request=self._logged({"destinations": self.destinations}))
        else:
            self.trip = await before.replan(action, **self._logged(self.changes.replan(before, action)))
        return list(self._problems(before, released, keeps_dates=action != "dates"))

    async def _book(self, booking):
        """Returns the key of the visit whose place a ticket takes."""
        id = await self.trip.add_booking(**booking)
        confirmed = await self.trip.decide("confirm", id)
        if not confirmed["proposal"]:
            assert confirmed["notices"], "neither a proposal nor a notice"
            await self.trip.decide("cancel", id)  # or it would stand in the way of every later booking
            raise Refused(confirmed["notices"])
        replaced = next((stop for stop in self.trip.stops("Visit") if stop["name"] == booking["title"]), None)
        self.trip, self.choices.booked[id] = await self.trip.apply(confirmed["proposal"]), booking
        if replaced:
            self.choices.forget(replaced)
        return replaced and replaced["key"]

    async def _cancel(self, id):
        cancelled = await self.trip.decide("cancel", id)
        del self.choices.booked[id]
        if cancelled["proposal"]:
            self.trip = await self.trip.apply(cancelled["proposal"])
        elif cancelled["notices"]:
            raise Refused(cancelled["notices"])
        assert id not in [(stop["booking"] or {}).get("id") for stop in self.trip.stops("BookedStop")]

    def _problems(self, before, released, keeps_dates):
        trip = self.trip
        yield from malformations(trip)
        yield from silent_conflicts(trip)
        now, broken = {stop["key"]: stop for stop in trip.stops()}, []
        for stop in before.stops("Visit", "Meal", "Transfer", "CustomStop"):
            kept = now.get(stop["key"])
            if stop["key"] == released:
                continue
            if stop["locked"] and not (kept and kept["locked"] and _slot(kept) == _slot(stop)):
                yield f"{stop['name']} is locked, and was changed"
            elif stop["type"] == "CustomStop" and not (kept and _slot(kept, keeps_dates) == _slot(stop, keeps_dates)):
                broken.append((stop["name"], "is the traveller's own, and was changed"))
        broken += [*self.choices.broken_in(trip), *self.choices.unplanned_bookings(trip)]
        notices = trip.notices + trip.proposal_notices
        yield from (f"no notice that {name} {what}" for name, what in broken if not is_named(name, notices))

    def _logged(self, input):
        self.log.append(input)
        return input


def _is_timed(booking):
    return "startsAt" in booking and booking["kind"] != "RENTAL"  # a pick-up can wait


def _key_in(edit):
    [value] = edit.values()
    return value if isinstance(value, str) else value.get("stopKey")


def _slot(stop, with_date=True):
    return stop["startsAt"] if with_date else starts(stop).time(), minutes(stop), stop["location"]


async def play(traveller, seed, rounds, tried, refused):
    """Returns a report of the first step that went wrong.

    Every fourth trip is put together by hand, and another has flights.
    """
    random, by_hand = Random(seed), seed % 4 == 3
    request = random.choice([each for each in SHORT_TRIPS if not by_hand or len(each["destinations"]) == 1])
    if seed % 4 == 1 and "origin" not in request:
        flights = {end: {"time": f"{random.randint(8, 21):02}:15"} for end in ("arrival", "departure")}
        request = {key: value for key, value in request.items() if not key.endswith("Time")} | flights
    trip = await (traveller.create(request["days"]) if by_hand else traveller.save("recommendTrip", request=request))
    changes = await RandomChanges.around(traveller.api, request["destinations"], random)
    history = History(trip, request["destinations"], changes)
    actions = [action for _ in range(rounds) for action in random.sample(ROUND, len(ROUND))]
    if by_hand:  # OPTIMIZE makes it a planned trip
        actions = [*(action for action in actions if action != "OPTIMIZE"), "OPTIMIZE"]
    actions.sort(key=lambda action: action == "cancel" and rounds == 1)  # so that there is something to cancel
    actions += [
        "restore",
        "copy",
        *random.sample(["edit", "dates", "OPTIMIZE", "RAINY_DAY", "RUNNING_LATE"], 2 * rounds),
    ]
    steps, problems = [], []
    for action in actions:
        if action == "cancel" and not history.choices.booked:
            continue
        tried[action] += 1
        try:
            problems, outcome = await history.step(action), "done"
        except Refused as refusal:
            refused[action] += 1
            problems, outcome = [], f"refused: {refusal}"
        except AssertionError as error:  # an internal error, among others
            problems, outcome = [str(error)], "failed"
        steps.append(f"  {action} {history.log[-1]}: {outcome}")
        if problems:
            break
    return problems and "\n".join([f"Seed {seed}, {'by hand' if by_hand else 'planned'}, {request}", *steps, *problems])


@pytest.mark.parametrize(
    ("seeds", "rounds"),
    [
        pytest.param(range(6), 1, id="0", marks=pytest.mark.slow),
        *(pytest.param(range(n, n + 12), 2, id=str(n), marks=pytest.mark.release) for n in range(6, 246, 12)),
    ],
)
async def test_no_change_breaks_a_trip_or_loses_a_choice_in_silence(traveller, seeds, rounds):
    tried, refused = Counter(), Counter()
    reports = [await play(traveller, seed, rounds, tried, refused) for seed in seeds]
    assert not any(reports), "\n\n".join(filter(None, reports))
    assert set(tried) == set(MOST_REFUSED)
    too_many = [action for action in tried if refused[action] > MOST_REFUSED[action] * tried[action]]
    assert too_many == [], f"Refused {refused} of {tried}"


async def test_a_locked_visit_that_a_new_route_cannot_reach_is_never_dropped(traveller):
    assert not await play(traveller, 31, 2, Counter(), Counter())


async def test_a_departure_that_new_dates_left_behind_keeps_the_days_joined(traveller):
    assert not await play(traveller, 113, 2, Counter(), Counter())
