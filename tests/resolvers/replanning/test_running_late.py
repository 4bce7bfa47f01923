from tests.resolvers.replanning.traveller import at


async def test_lunch_is_taken_on_a_drive_that_now_passes_its_hours(traveller):
    trip = await traveller.plan("Mộc Châu", days=2, origin="Hà Nội", travelMode="CAR")
    drive = trip.stops("Transfer")[0]
    late = await trip.replan("RUNNING_LATE", at=at(1, "10:30"), nextStopKey=drive["key"])
    assert late.stops("Transfer")[0]["startsAt"] >= at(1, "10:30")
    assert not late.messages("MEAL_MISSING")
