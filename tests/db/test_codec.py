import json
from datetime import datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from db.codec import FORMAT, decode, encode
from domain.catalog.restaurant import MealKind
from domain.errors import LotrinhError
from domain.geo import Place
from domain.language import Notice
from domain.money import Money
from domain.planning.plan import LeftOut, Plan, Quality, StepTiming
from domain.planning.request.model import Stay, TripRequest
from domain.planning.stops import Leg, LegMode, Meal, Rest, SiteScore, Transfer, Visit
from domain.weather.forecast import DayForecast, HourForecast, WeatherSource
from tests.plans_by_hand import FIRST_DAY, HUE, day_of, plan_of, stop, timing

BERLIN = ZoneInfo("Europe/Berlin")


def stored(plan):
    return decode(Plan, json.loads(json.dumps(encode(plan))))


def test_every_kind_of_stop_and_value_comes_back_the_same():
    walk = Leg(LegMode.WALK, 5, 400, path=((107.5, 16.4), (107.6, 16.5)), piers=(Place("Bến Tòa Khâm", HUE),))
    stops = (
        Visit(**timing("citadel", 8), leg=walk, site_id="s", score=SiteScore(*[0.1] * 8), reason="Vì “đẹp”"),
        Meal(**timing("lunch", 12), kind=MealKind.LUNCH, cost=Money(Decimal("12.50"), "USD")),
        Rest(**timing("rest", 13)),
        Transfer(**timing("train", 15), to=Place("Đà Nẵng"), mode=LegMode.TRAIN, meters=103_000),
        stop("call", 20, note="</script>\n'\"", locked=True),
    )
    forecast = DayForecast(FIRST_DAY, WeatherSource.FORECAST, (HourForecast(stops[0].starts_at, 24.5, 10),))
    request = TripRequest(destination_ids=("d",), start_date=FIRST_DAY, day_start=time(7), stays=(Stay("d", 2, HUE),))
    plan = plan_of(
        day_of(*stops, forecast=forecast, return_leg=walk),
        request=request,
        quality=Quality(*[0.5] * 8),
        left_out=(LeftOut("t", Notice("CLOSED", "Đóng cửa")),),
        timings=(StepTiming("solve", 1.25),),
    )
    assert repr(stored(plan)) == repr(plan)


@pytest.mark.parametrize(("fold", "offset"), [(0, "+02:00"), (1, "+01:00")])
def test_a_time_keeps_its_own_zone_even_in_the_hour_that_happens_twice(fold, offset):
    landing = datetime(2031, 10, 26, 2, 30, tzinfo=BERLIN, fold=fold)
    [flight] = stored(plan_of(day_of(stop("flight", 8, ends_at=landing)))).days[0].stops
    assert (flight.starts_at.tzinfo.key, flight.ends_at.tzinfo.key) == ("Asia/Ho_Chi_Minh", "Europe/Berlin")
    assert flight.ends_at.isoformat() == f"2031-10-26T02:30:00{offset}"


def test_format_1_stays_readable():
    """Written out, so that a change to the model which would strand saved trips fails here."""
    saved_stop = {
        "type": "custom",
        "key": "a",
        "name": "A",
        "location": {"lat": 16.4637, "lng": 107.5909},
        "starts_at": "2031-03-04T08:00:00+07:00[Asia/Ho_Chi_Minh]",
        "ends_at": "2031-03-04T09:00:00+07:00[Asia/Ho_Chi_Minh]",
    }
    forecast = {"date": "2031-03-04", "source": "unknown"}
    saved = {
        "title": "Huế",
        "summary": {"vi": "Vài ngày ở Huế.", "en": "A few days in Huế."},
        "days": [{"date": "2031-03-04", "time_zone": "Asia/Ho_Chi_Minh", "forecast": forecast, "stops": [saved_stop]}],
    }
    assert decode(Plan, saved) == plan_of(day_of(stop("a", 8)))


def test_a_later_format_is_refused_rather_than_misread():
    with pytest.raises(LotrinhError, match="newer Lotrinh"):
        decode(Plan, encode(plan_of()) | {"format": FORMAT + 1})
