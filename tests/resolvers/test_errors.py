"""What a traveller reads when a call is refused, and what a frontend gets to word it with."""

import pytest

from domain.errors import MOST_REFUSALS
from tests.resolvers.trips.calls import DATES, guest, mutate

ERRORS = "errors { code reason field params message vi: message(language: VI) named: params(language: VI) }"
OFF_THE_GLOBE = {"lat": 91, "lng": 181}


async def errors_of(api, token, name, **input):
    kind = "query" if name in ("tripRequest", "route") else "mutation"
    operation = f"{kind}($input: {name[0].upper()}{name[1:]}Input!) {{ {name}(input: $input) {{ {ERRORS} }} }}"
    return (await api(operation, token, input=input))[name]["errors"]


async def reasons_of(api, token, name, **input):
    errors = await errors_of(api, token, name, **input)
    reasons = {".".join(error["field"][1:]): error["reason"] for error in errors}
    assert len(reasons) == len(errors)
    return reasons


async def trip_of(api, token):
    return (await mutate(api, token, "createTrip", "trip { id }", title="Huế", **DATES))["trip"]["id"]


async def test_a_mistake_is_worded_in_either_language_with_that_languages_names(api):
    assert await errors_of(api, None, "tripRequest", destinations=["Ha Noii"]) == [
        {
            "code": "UNKNOWN_DESTINATION",
            "reason": "unknown_destination",
            "field": ["input", "destinations", "0"],
            "message": "We know no destination called “Ha Noii”. Did you mean Hanoi?",
            "vi": "Chúng tôi chưa biết điểm đến “Ha Noii”. Có phải bạn muốn nói Hà Nội?",
            "params": {"name": "Ha Noii", "suggestions": ["Hanoi"]},
            "named": {"name": "Ha Noii", "suggestions": ["Hà Nội"]},
        }
    ]


async def test_dates_and_sums_are_written_the_readers_way_and_are_plain_in_the_parameters(api):
    (dates,) = await errors_of(api, None, "tripRequest", startDate="2031-03-05", endDate="2031-03-04")
    assert "4 Mar 2031" in dates["message"] and "4/3/2031" in dates["vi"]
    assert dates["params"] == {"start": "2031-03-05", "end": "2031-03-04"}

    request = {"destinations": ["Huế"], "startDate": "2031-03-04", "days": 2}
    request["totalBudget"] = {"amount": "1000", "currency": "VND"}
    (budget,) = await errors_of(api, None, "recommendTrip", request=request)
    least = f"{int(budget['params']['least']['amount']):,} VND"
    assert budget["reason"] == "budget_too_low" and least in budget["message"]
    assert least.replace(",", ".") in budget["vi"]


@pytest.mark.parametrize("number", ["1e308", "1e999"])
async def test_an_absurd_number_is_still_a_user_error(api, number):
    reply = await api(f"{{ tripRequest(input: {{diversity: {number}}}) {{ {ERRORS} }} }}")
    assert [error["reason"] for error in reply["tripRequest"]["errors"]] == ["out_of_range"]


async def test_a_trip_request_gets_all_of_its_errors(api):
    request = {
        "destinations": ["Atlantis", "Huế", "Hoi Ann"],
        "days": 3,
        "freeDays": 3,
        "people": 0,
        "start": OFF_THE_GLOBE,
        "maxCost": {"amount": "-1", "currency": "XXX"},
        "mustVisitSiteIds": ["site_x"],
        "arrival": {"place": "Heathrow"},
    }
    assert await reasons_of(api, None, "recommendTrip", title="x" * 201, request=request) == {
        "title": "too_long",
        "request.destinations.0": "unknown_destination",
        "request.destinations.2": "unknown_destination",
        "request.freeDays": "too_many_free_days",
        "request.people": "party_size",
        "request.start.lat": "out_of_range",
        "request.start.lng": "out_of_range",
        "request.maxCost.amount": "bad_amount",
        "request.maxCost.currency": "unknown_currency",
        "request.mustVisitSiteIds.0": "site_not_found",
        "request.arrival.place": "unknown_terminal",
    }


async def test_a_mistake_that_follows_from_another_is_not_reported(api):
    stays = [{"destination": "Hội An", "nights": 2}]
    assert await reasons_of(api, None, "tripRequest", destinations=["Huế", "Hoi Ann"], days=0, stays=stays) == {
        "days": "trip_length",
        "destinations.1": "unknown_destination",
    }
    assert await reasons_of(api, None, "tripRequest", destinations=["Atlantis"] * 13) == {
        "destinations": "too_many_destinations"
    }


async def test_a_long_list_of_mistakes_is_cut_short(api):
    errors = await errors_of(api, None, "tripRequest", avoidSiteIds=[f"site_{n}" for n in range(200)])
    assert len(errors) == MOST_REFUSALS


async def test_getaways_reviews_and_routes_get_all_of_their_errors(api):
    assert await reasons_of(api, None, "recommendGetaways", origin="Ha Noii", days=8, weights={"food": 2}) == {
        "origin": "unknown_origin",
        "days": "getaway_length",
        "weights.food": "out_of_range",
    }
    review = {"siteId": "site_x", "rating": 6, "text": "x" * 4001, "authorName": "x" * 201}
    assert await reasons_of(api, await guest(api), "writeReview", **review) == {
        "siteId": "site_not_found",
        "rating": "bad_rating",
        "text": "too_long",
        "authorName": "too_long",
    }
    assert (await reasons_of(api, None, "route", start={"lat": 91, "lng": 0}, siteIds=["a", "b"])).keys() == {
        "start.lat",
        "siteIds.0",
        "siteIds.1",
    }


async def test_a_booking_gets_all_of_its_errors(api):
    me = await guest(api)
    booking = {"tripId": await trip_of(api, me), "kind": "LODGING", "title": " "}
    booking |= {"price": {"amount": "-1", "currency": "đồng"}, "startDate": "2031-03-05", "endDate": "2031-03-04"}
    mistakes = {"title": "blank", "price.amount": "bad_amount", "price.currency": "unknown_currency"}
    assert await reasons_of(api, me, "addBooking", **booking) == mistakes | {"endDate": "dates_out_of_order"}
    assert await reasons_of(api, me, "addBooking", **booking, startPlace={"name": "", "timeZone": "Mars"}) == {
        **mistakes,
        "startPlace.name": "blank",
        "startPlace.timeZone": "unknown_time_zone",
    }


async def test_a_new_trip_a_share_and_a_custom_stop_get_all_of_their_errors(api):
    me = await guest(api)
    trip = {"title": "", "startDate": "2031-03-05", "endDate": "2031-03-04", "timeZone": "Atlantis"}
    assert (await reasons_of(api, me, "createTrip", **trip)).keys() == {"title", "endDate", "timeZone"}
    id = await trip_of(api, me)
    share = {"tripId": id, "role": "OWNER", "expiresAt": "2001-01-01T00:00:00Z"}
    assert (await reasons_of(api, me, "shareTrip", **share)).keys() == {"role", "expiresAt"}
    stop = {"name": "", "note": "x" * 2001, "startsAt": "2001-01-01T08:00:00", "endsAt": "2001-01-01T09:00:00"}
    reasons = await reasons_of(api, me, "editItinerary", tripId=id, baseVersion=1, edits=[{"addCustomStop": stop}])
    assert reasons.keys() == {f"edits.0.addCustomStop.{name}" for name in ("name", "note", "startsAt")}


@pytest.mark.parametrize("name", ["Eiffel Tower", "Layover at Tan Son Nhat airport", "Atlantis", "asdfgh qwerty"])
async def test_what_is_like_nothing_that_we_know_gets_no_hit_and_no_suggestion(api, name):
    found = await api(
        """query($name: String!) { sites(filter: {search: $name}) { totalCount nodes { id } }
        destinations(filter: {search: $name}) { totalCount nodes { id } } }""",
        name=name,
    )
    assert found == {kind: {"totalCount": 0, "nodes": []} for kind in ("sites", "destinations")}
    errors = await errors_of(api, None, "tripRequest", destinations=[name], tags=[name], arrival={"place": name + "x"})
    errors += await errors_of(api, await guest(api), "createTrip", title="Huế", timeZone=name, **DATES)
    (forecast,) = (await api.raw("query($name: String) { forecasts(destination: $name) { date } }", name=name))[
        "errors"
    ]
    assert [error["params"]["suggestions"] for error in (*errors, forecast["extensions"])] == [[]] * 5


async def test_a_layover_is_not_taken_for_a_misspelt_town(api):
    errors = await errors_of(api, None, "tripRequest", text="Layover at Tan Son Nhat airport")
    assert not any(error["params"].get("suggestions") for error in errors)


async def test_typos_and_other_words_still_match_with_a_lower_score(api):
    async def best(search):
        query = "query($filter: SiteFilter) { sites(filter: $filter, first: 1) { edges { score node { id } } } }"
        (edge,) = (await api(query, filter={"search": search}))["sites"]["edges"]
        return edge["node"]["id"], edge["score"]

    assert await best("Thiên Mụ") == ("site_chua-thien-mu", 1)
    for search in ("thein mu pagod", "Thien Mu temple in Hue"):
        id, score = await best(search)
        assert id == "site_chua-thien-mu" and 0.8 <= score < 1
    assert (await best("Ben Thanh market Saigon"))[0] == "site_cho-ben-thanh"
    assert (await best(None))[1] is None
