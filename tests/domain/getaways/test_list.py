from dataclasses import replace
from datetime import UTC, date, datetime
from statistics import fmean

import pytest

from domain.catalog.lunar_calendar import solar_date
from domain.errors import Refusal
from domain.getaways.model import Factor, TasteWeights
from domain.getaways.wishes import WishFields, wishes_of
from tests.domain.getaways.conftest import money, names


def part(getaway, factor):
    return next(part.value for part in getaway.parts if part.factor is factor)


def named(listing, name):
    return listing.getaways[names(listing).index(name)]


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("Hà Nội", {"Ninh Bình": (90, 160), "Hạ Long": (130, 200), "Mai Châu": (160, 240)}),
        ("Hồ Chí Minh", {"Vũng Tàu": (100, 160)}),
        ("Đà Nẵng", {"Hội An": (35, 65), "Huế": (100, 160)}),
        ("München", {"Salzburg": (90, 150), "Innsbruck": (105, 165)}),
    ],
)
async def test_a_local_finds_the_usual_places_at_the_usual_distance(offline, origin, expected):
    listing = await offline.list(origin)
    assert len(listing.getaways) == 5
    for name, (least, most) in expected.items():
        assert least <= named(listing, name).candidate.way.minutes <= most
    scores = [getaway.score for getaway in listing.getaways]
    assert scores == sorted(scores, reverse=True)
    for getaway in listing.getaways:
        assert sum(part.weight for part in getaway.parts) == pytest.approx(1)
        assert getaway.reason and getaway.outlook.high_c is not None


@pytest.mark.parametrize("origin", ["Hà Nội", "Hồ Chí Minh", "München"])
@pytest.mark.parametrize(
    ("weight", "factor", "sign"),
    [
        ("scenery", Factor.SCENERY, 1),
        ("food", Factor.FOOD, 1),
        ("novelty", Factor.NOVELTY, 1),
        ("walking_tolerance", Factor.EASE, -1),
    ],
)
async def test_each_weight_changes_who_is_on_the_list(offline, origin, weight, factor, sign):
    low, high = [await offline.list(origin, weights=replace(TasteWeights(), **{weight: value})) for value in (0, 1)]
    assert names(low) != names(high)
    before, after = ([part(getaway, factor) for getaway in listing.getaways] for listing in (low, high))
    by_rank = [fmean(values, range(5, 0, -1)) for values in (before, after)]
    assert sign * (by_rank[1] - by_rank[0]) > 0


async def test_weights_all_at_zero_count_as_equal(offline):
    assert (await offline.list("Huế", weights=TasteWeights(0, 0, 0, 0))).getaways == (
        await offline.list("Huế")
    ).getaways


@pytest.mark.parametrize("origin", ["Hội An", "quang nam", "TP. Hồ Chí Minh", "saigon", "Tam Cốc", "Munich, Germany"])
async def test_home_is_never_listed_and_no_place_twice(offline, origin):
    listing = await offline.list(origin, count=20, max_travel_hours=6)
    places = [listing.wishes.home, *(getaway.candidate.place for getaway in listing.getaways)]
    assert len({place.town_id for place in places}) == len({place.name for place in places}) == len(places) > 5


@pytest.mark.parametrize("origin", ["Warsaw", "Vilnius", "Minsk"])
async def test_no_place_under_an_advisory_is_suggested(offline, origin):
    listing = await offline.list(origin, count=20, days=5, max_travel_hours=12)
    assert listing.getaways
    assert not {getaway.candidate.place.country for getaway in listing.getaways} & {"UA", "RU", "BY"}


async def test_limits_hold_and_a_short_list_says_why(offline):
    listing = await offline.list("Hà Nội", max_travel_hours=3, max_cost=money(1_300_000), count=20)
    assert listing.getaways
    assert all(each.candidate.way.minutes <= 180 for each in listing.getaways)
    assert all(each.candidate.cost.amount <= 1_300_000 for each in listing.getaways)
    assert listing.notices[0].code == "SHORT_LIST"
    assert "1,300,000" in listing.notices[0].message and "3 h" in listing.notices[0].message


async def test_who_allows_a_long_way_gets_the_famous_places_that_lie_there(offline):
    assert "Đà Lạt" in names(await offline.list("Hồ Chí Minh", max_travel_hours=8))


async def test_a_tight_budget_takes_the_coach(offline):
    free, tight = [await offline.list("Hà Nội", max_cost=budget) for budget in (None, money(2_000_000))]
    assert named(free, "Ninh Bình").candidate.way.mode == "car"
    assert named(tight, "Ninh Bình").candidate.way.mode in ("bus", "train")


async def test_what_home_already_has_is_less_new(offline):
    from_the_coast, from_inland = [await offline.list(o, count=20, max_travel_hours=6) for o in ("Vũng Tàu", "Sài Gòn")]
    assert part(named(from_the_coast, "Mũi Né"), Factor.NOVELTY) < part(named(from_inland, "Mũi Né"), Factor.NOVELTY)


async def test_a_lunar_festival_counts_on_its_own_days_and_is_named(offline):
    kings_day = solar_date(2031, 3, 10)
    during, after = [
        named(await offline.list("Hà Nội", start_date=day, count=20), "Phú Thọ")
        for day in (kings_day, date.fromordinal(kings_day.toordinal() + 7))
    ]
    assert "Hung" in during.occasion and during.occasion in during.reason
    assert after.occasion is None
    assert part(during, Factor.NOVELTY) > part(after, Factor.NOVELTY) + 0.3


async def test_christmas_markets_end_at_christmas(offline):
    advent, after = [named(await offline.list("München", start_date=date(2031, 12, d)), "Salzburg") for d in (6, 27)]
    assert "Christkindlmarkt" in advent.occasion and after.occasion is None


async def test_a_town_that_we_have_no_profile_of_can_be_home(offline):
    assert "München" in names(await offline.list("Augsburg", days=1))


@pytest.mark.parametrize(
    ("fields", "path", "words"),
    [
        ({"origin": "Ha Noii"}, ("origin",), "Did you mean Hanoi?"),
        ({"origin": "Munchn"}, ("origin",), "Munich"),
        ({"origin": "上海"}, ("origin",), "only in Vietnam and Europe"),
        ({"origin": "  "}, ("origin",), "blank"),
        ({"origin": "Hu\0ế"}, ("origin",), "U+0000"),
        ({"weights": TasteWeights(food=1.2)}, ("weights", "food"), "from 0 to 1"),
        ({"weights": TasteWeights(walking_tolerance=-0.1)}, ("weights", "walkingTolerance"), "from 0 to 1"),
        ({"days": 0}, ("days",), "1 to 7"),
        ({"count": 21}, ("count",), "1 to 20"),
        ({"max_travel_hours": -1}, ("maxTravelHours",), "above 0"),
        ({"nightly_budget": money(5, "XYZ")}, ("nightlyBudget", "currency"), "no currency"),
        ({"max_cost": money(0)}, ("maxCost", "amount"), "more than zero"),
        ({"start_date": date(9999, 12, 31)}, ("startDate",), "2099"),
    ],
)
async def test_bad_input_is_refused_by_name(offline, fields, path, words):
    with pytest.raises(Refusal) as refused:
        await offline.list(**{"origin": "Huế"} | fields)
    assert refused.value.field == path and words in refused.value.message


async def test_this_weekend_is_the_next_saturday_at_home(offline):
    home = (await offline.list("Hà Nội")).wishes.home
    friday, saturday_there = (datetime(2031, 4, 25, hour, tzinfo=UTC) for hour in (9, 20))
    starts = [wishes_of(WishFields(origin=""), home, now).start_date for now in (friday, saturday_there)]
    assert starts == [date(2031, 4, 26), date(2031, 5, 3)]
