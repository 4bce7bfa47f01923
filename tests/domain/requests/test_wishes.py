"""Hours, seasons, refusals, and wishes that cannot be met."""

from datetime import date, time

import pytest

from domain.errors import Refusal
from domain.planner.planner import Planner
from domain.requests.model import Constraint, Interest
from domain.weather.forecasts import Forecasts
from tests.catalog_in_memory import bundled
from tests.domain.requests.test_understand import ask, codes


@pytest.mark.parametrize(
    ("text", "hours"),  # the first day's start, every day's start and end, and the last day's end
    [
        ("3 days in Hue, start at 10am, back by 5pm", "- 10:00 17:00 -"),
        ("3 days in Hue, start at 10, back by 5", "- 10:00 17:00 -"),
        ("Hà Nội từ 9h đến 17h", "- 09:00 17:00 -"),
        ("Hanoi from 9 to 5pm", "- 09:00 17:00 -"),
        ("Huế 3 ngày, mỗi ngày về trước 8h tối", "- - 20:00 -"),
        ("Ninh Bình xuất phát 9h", "09:00 - - -"),
        ("Huế 3 ngày, 9h rưỡi sáng mai xuất phát", "09:30 - - -"),
        ("hue 2 ngay den luc 2h chieu, ve luc 5h", "14:00 - - 17:00"),
        ("Đà Lạt 3 ngày, tới nơi 2h chiều mai, về đến nhà lúc 9h tối", "14:00 - - 21:00"),
        ("Hoi An 2 days, arrive at noon, leave at 11am", "12:00 - - 11:00"),
        ("Ninh Binh, leave Hanoi at 7am", "07:00 - - -"),
        ("Hanoi 3 days, arriving in the afternoon", "14:00 - - -"),
        ("Hà Nội nửa ngày", "08:00 - - 13:00"),
        ("an afternoon in Hoi An", "13:00 - - 18:00"),
        ("nửa ngày ở Huế, bắt đầu 2h chiều", "- 14:00 - 19:00"),
        ("Hội An chiều mai", "13:00 - - -"),
        ("3 days in Hanoi, a morning in Bat Trang", "- - - -"),
        ("Hanoi tomorrow, coffee in the afternoon", "- - - -"),
        ("Hanoi 3 days, meeting 9am-1pm", "- - - -"),
        ("Ninh Binh, 2h from Hanoi", "- - - -"),
    ],
)
async def test_times_of_day(text, hours):
    request = await ask(text=text)
    found = (request.arrival_time, request.day_start, request.day_end, request.departure_time)
    assert " ".join(f"{moment:%H:%M}" if moment else "-" for moment in found) == hours


async def test_half_a_day_is_planned_as_that_unless_a_field_says_otherwise():
    plan = await Planner(bundled(), Forecasts()).plan(await ask(text="an afternoon in Hoi An"))
    [day] = plan.days
    assert day.visits and time(13) <= day.stops[0].starts_at.time() and day.stops[-1].ends_at.time() <= time(18)
    assert "We took “an afternoon” as 13:00 to 18:00." in [notice.message for notice in plan.notices]
    longer = await ask(text="an afternoon in Hoi An", days=2)
    assert (longer.arrival_time, longer.departure_time, longer.notices) == (None, None, ())


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Hà Nội mùa thu", date(2026, 9, 1)),
        ("Huế hè năm sau", date(2027, 6, 1)),
        ("Hue in spring", date(2026, 3, 12)),
        ("Hue next spring", date(2027, 3, 1)),
        ("Hue in March", date(2026, 3, 12)),
        ("a weekend in Hue in May", date(2026, 5, 2)),
        ("a weekend in Hue this autumn", date(2026, 9, 5)),
    ],
)
async def test_a_season_or_a_month_gives_a_start_and_says_which(text, start):
    request = await ask(text=text)
    assert (request.start_date, codes(request)) == (start, ["DATE_GUESSED"])


async def test_a_refused_kind_of_site_is_left_out_and_its_interest_is_not():
    for text in (
        "Sa Pa, love nature, no hiking",
        "Sa Pa, thích thiên nhiên, không leo núi",
        "Sa Pa, nature, nothing steep",
    ):
        request = await ask(text=text)
        assert (request.constraints, request.interests) == ((Constraint.AVOID_LONG_WALKING,), (Interest.NATURE,))
    dry = await ask(text="Ninh Binh, no boats, but Trang An is a must")
    assert "site_tam-coc" in dry.avoid_site_ids and "site_trang-an" not in dry.avoid_site_ids
    assert "site_lang-tu-duc" in (await ask(text="Huế, không thích lăng tẩm")).avoid_site_ids


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Hà Nội Sa Pa 4 ngày, không đi tàu đêm", "“đi tàu đêm”"),
        ("Hue, kosher, no meat", "“kosher”, “meat”"),
        ("Hue, allergic to mango", "“allergic”"),
        ("Hue, no seafood", "tell each kitchen"),
        ("Đà Nẵng, có lửa trại và xem pháo hoa", "“lửa trại”, “pháo hoa”"),
        ("Northern Vietnam, 8 days, and I'd like to take the night train once", "“night train”"),
        ("Huế, ăn chay 1 bữa", "“ăn chay 1 bữa”"),
        ("Tay Ninh, Ba Den Mountain, no cable car", "cable car"),
        ("Mù Cang Chải mùa lúa chín", "“mùa lúa chín”"),
        ("từ Hà Nội đi Sa Pa 3 ngày, xuất phát 22h", "“22h”"),
        ("Hanoi 2 days, dinner at 7pm", "“7pm”"),
    ],
)
async def test_a_wish_that_cannot_be_met_earns_a_notice(text, quoted):
    [notice] = (await ask(text=text)).notices
    assert notice.code == "WISH_NOT_MET" and quoted in notice.message


@pytest.mark.parametrize(
    "text",
    [
        "Hà Nội, ăn vỉa hè",
        "Hanoi, spring rolls and summer rolls",
        "Hanoi and the Train Street",
        "Hue, arriving by train, no golf, love seafood",
        "Da Nang, not far from the beach",
        "Sa Pa, không sợ leo núi",
        "Côn Đảo, viếng mộ cô Sáu buổi tối",
        "Mui Ne, sunrise and sunset",
        "Phú Quốc, ngắm hoàng hôn",
    ],
)
async def test_what_only_looks_like_one_of_these_changes_nothing(text):
    request = await ask(text=text)
    assert (request.notices, request.constraints, request.avoid_site_ids) == ((), (), ())


async def test_only_a_slip_gets_a_nearest_name():
    for name, hint in (("Bangkok", ""), ("Yangon", ""), ("Nairobi", ""), ("Nha Trnag", "Nha Trang?")):
        with pytest.raises(Refusal) as caught:
            await ask(destinations=(name,))
        assert caught.value.message.partition("Did you mean ")[2] == hint
    with pytest.raises(Refusal, match=r"“Bangkok”\.$"):
        await ask(text="3 days in Bangkok")
