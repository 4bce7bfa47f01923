"""Names that the API offers as values, where the schema cannot hold them still."""

from tests.resolvers.trips.calls import empty_trip, mutate, refusal

STEPS = [
    *("normalise", "journey", "candidates", "weather", "score", "mmr", "roads", "solve"),
    *("road geometry", "day plans", "audit", "assemble"),
]
BAD_EDITS = {
    "addVisit": {"siteId": "site_none"},
    "addMeal": {"day": 9, "kind": "LUNCH"},
    "addCustomStop": {"name": " ", "startsAt": "2031-03-04T08:00:00+07:00", "endsAt": "2031-03-04T09:00:00+07:00"},
    "updateCustomStop": {"stopKey": "none"},
    "moveStop": {"stopKey": "none", "day": 1},
    "setDuration": {"stopKey": "none", "minutes": 30},
    "setRestaurant": {"stopKey": "none"},
    "setDates": {"startDate": "2031-03-04", "endDate": "2031-03-01"},
    **dict.fromkeys(("removeStop", "lockStop", "unlockStop"), "none"),
}


async def test_the_timed_steps_keep_their_names(api, owner):
    request = {"destinations": ["Huế"], "days": 1, "startDate": "2031-03-04"}
    payload = await mutate(api, owner, "recommendTrip", "trip { itinerary { timings { step } } }", request=request)
    assert [timing["step"] for timing in payload["trip"]["itinerary"]["timings"]] == STEPS


async def test_the_path_of_a_refused_edit_names_its_input_field(api, owner):
    trip = await empty_trip(api, owner)
    inputs = await api('{ __type(name: "EditInput") { inputFields { name } } }')
    assert {field["name"] for field in inputs["__type"]["inputFields"]} == BAD_EDITS.keys()
    for name, edit in BAD_EDITS.items():
        payload = await mutate(api, owner, "editItinerary", tripId=trip, baseVersion=1, edits=[{name: edit}])
        assert refusal(payload)[1:4] == ("edits", "0", name)
