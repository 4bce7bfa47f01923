"""Places beyond our own, from 上海."""

import pytest
from starlette.responses import Response

from domain.itinerary.facts import FactStatus
from domain.itinerary.stops import CustomStop
from tests.domain.getaways.conftest import names
from tests.stand_ins.search import page

WHERE = {
    "苏州": (31.30, 120.60),
    "苏州市": (31.32, 120.62),
    "姑苏": (31.31, 120.61),
    "杭州": (30.27, 120.16),
    "乌镇": (30.74, 120.49),
    "绍兴": (30.00, 120.58),
    "上海市": (31.23, 121.47),
    "成都": (30.66, 104.07),
    "西安": (34.26, 108.94),
    "北京": (39.90, 116.40),
    "云梦仙镇": (31.60, 121.00),
    "Lviv": (49.84, 24.03),
    "Zhovkva": (50.06, 23.97),
    "Hoi An Ancient Town": (15.88, 108.33),
}


def suggests(*names, **claims):
    scores = {"scenery": 0.8, "food": 0.7, "walking": 0.3, "tags": ["old_town", "nonsense"]}
    return {"places": [{"name": n, "lat": WHERE[n][0], "lng": WHERE[n][1], **scores, **claims} for n in names]}


@pytest.fixture
def shanghai(online):
    guide = [page("上海周边游", "推荐苏州、姑苏、杭州、乌镇、绍兴，远一点有成都、西安、北京。")]
    online.search.pages |= {"周末游": guide, "两日游": guide, "小众": guide}
    return online


async def test_it_suggests_chinese_towns_under_their_own_names_and_plans_one(shanghai):
    shanghai.search.pages["上海 到 杭州"] = [page("上海到杭州", "乘坐G7501次，约45分钟。")]
    shanghai.search.pages["杭州 必去"] = [page("杭州景点", "西湖、灵隐寺。")]
    shanghai.answers["List up to"] = suggests("苏州", "杭州", "乌镇", scenery=7)
    shanghai.answers["one journey"] = {"mode": "train", "minutes": 45, "train_number": "G7501"}
    shanghai.answers["List the sights"] = {"names": ["西湖", "灵隐寺", "空中花园"]}
    listing = await shanghai.list("上海", count=3)
    assert sorted(names(listing)) == sorted(["苏州", "杭州", "乌镇"])
    hangzhou = listing.getaways[index := names(listing).index("杭州")]
    assert (hangzhou.destination_id, hangzhou.candidate.place.scenery) == (None, 1)
    assert (hangzhou.candidate.way.mode, hangzhou.candidate.way.minutes) == ("train", 100)
    assert hangzhou.candidate.cost.currency == "CNY" and hangzhou.candidate.source_url
    assert [notice.code for notice in listing.notices] == ["SCORES_FROM_MODEL"]

    plan = (await shanghai.getaways.preview(listing.entry(index))).plan
    assert [stop.name for day in plan.days for stop in day.stops if isinstance(stop, CustomStop)] == ["西湖", "灵隐寺"]
    assert [fact.status for fact in plan.facts if fact.train_number == "G7501"] == [FactStatus.VERIFIED]
    assert plan.days[0].time_zone == "Asia/Shanghai"


async def test_home_twins_and_places_that_no_page_names_are_dropped(shanghai):
    shanghai.answers["List up to"] = suggests("上海市", "苏州", "苏州市", "姑苏", "云梦仙镇")
    assert names(await shanghai.list("上海")) == ["苏州"]


async def test_places_too_far_are_replaced_in_rounds_that_exclude_those_tried(shanghai):
    shanghai.answers["List up to"] = [
        suggests("苏州", "成都"),
        suggests("成都", "西安"),
        suggests("乌镇"),
        suggests("绍兴"),
    ]
    listing = await shanghai.list("上海", count=4)
    assert sorted(names(listing)) == sorted(["苏州", "乌镇"])
    assert [prompt.partition("Leave out: ")[2].partition(".")[0] for prompt in shanghai.prompts] == [
        "上海",
        "上海, 苏州, 成都",
        "上海, 苏州, 成都, 西安",
    ]
    assert sum("到 成都" in query for query in shanghai.search.queries) == 1
    assert listing.notices[0].code == "SHORT_LIST" and "more than 4 h away" in listing.notices[0].message


async def test_a_time_that_no_train_could_make_is_not_believed(shanghai):
    shanghai.search.pages["到 北京"] = [page("上海到北京", "提前30分钟到站。")]
    shanghai.answers |= {"List up to": suggests("北京"), "one journey": {"mode": "train", "minutes": 30}}
    assert names(await shanghai.list("上海")) == []


async def test_a_failed_search_is_not_none(shanghai):
    shanghai.search.fault = Response(status_code=503)
    listing = await shanghai.list("上海")
    assert [notice.code for notice in listing.notices] == ["SHORT_LIST", "SEARCH_FAILED"]
    assert "know of no more" not in listing.notices[0].message


async def test_the_model_cannot_bring_in_a_place_under_an_advisory(online):
    online.search.pages["weekend trips"] = [page("From Lublin", "Lviv and Zhovkva are near.")]
    online.answers["List up to"] = suggests("Lviv", "Zhovkva")
    listing = await online.list("Lublin", count=20, max_travel_hours=5)
    assert online.prompts and not {getaway.candidate.place.country for getaway in listing.getaways} & {"UA"}


async def test_one_of_our_own_places_under_another_name_stays_ours(online, offline):
    online.search.pages["cuối tuần"] = [page("Từ Đà Nẵng", "Hoi An Ancient Town")]
    online.answers["List up to"] = suggests("Hoi An Ancient Town")
    assert names(await online.list("Đà Nẵng")) == names(await offline.list("Đà Nẵng"))
    assert online.prompts
