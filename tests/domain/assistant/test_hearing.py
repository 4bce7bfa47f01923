from datetime import date, timedelta

import pytest

from adapters.intent_weights import load_classifier
from domain.assistant.answers.excerpts import narrow_excerpt
from domain.assistant.nlu.delays import minutes_in, says_late
from domain.assistant.nlu.intents import ACCEPT, REJECT, classify
from domain.assistant.nlu.own_bookings import is_own, with_leg
from domain.assistant.nlu.references import day_meant, time_meant, with_ordinals_settled
from domain.assistant.nlu.utterance import parse_message
from domain.assistant.nlu.wishes import merge_wishes
from domain.assistant.state import DialogueState
from domain.i18n import Language
from lotrinh.settings import Settings

TODAY = date(2031, 3, 1)  # a Saturday
TRIP = [date(2031, 3, 11) + timedelta(days) for days in range(4)]  # from a Tuesday


@pytest.fixture
def said(atlas):
    return lambda text: parse_message(text, atlas, TODAY, Language.VI)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["I love museums and wine, but no nightlife"], "museums wine -nightlife"),
        (["không thích chùa, thích biển"], "-religious beach!"),
        (["khong thich bao tang"], "-museums"),
        (["not too crowded and not too hot"], "quiet cool"),
        (["ideally by the sea", "it has to be cheap"], "beach cheap!"),
        (["a beach with good food", "mountains"], "food mountains!"),
        (["thích núi hơn biển"], "mountains! -beach"),
        (["cheap", "luxury"], "luxury"),
        (["cheap", "I don't mind if it is expensive"], ""),
        (["museums", "actually, wine instead"], "wine"),
        (["somewhere in Italy", "or Spain"], "ES!"),
        (["mùa đông, trong vòng 3 tiếng"], "180!"),
        (["not boring"], "lively"),
        (["quiet", "moderately popular, on a large budget"], "middling luxury"),
        (["no flights"], "overland!"),
    ],
)
def test_a_later_wish_replaces_an_earlier_one_of_its_kind(said, messages, expected):
    wishes = ()
    for text in messages:
        wishes = merge_wishes(wishes, said(text))
    assert " ".join("-" * (not wish.wanted) + wish.value + "!" * wish.hard for wish in wishes) == expected


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Tuesday", 11),
        ("thứ năm", 13),
        ("tomorrow", 2),
        ("ngày 2", 12),
        ("the last day", 14),
        ("13/3", 13),
        ("ngày 14", 14),
    ],
)
def test_days_are_read_within_the_trip(said, text, day):
    assert day_meant(said(text), TRIP, TODAY) == date(2031, 3, day)


def test_words_that_only_look_like_a_day_or_a_place(said):
    choosing = DialogueState(shortlist=("dest_hue", "dest_sa-pa"))
    second, monday = (
        with_ordinals_settled(said(text), choosing) for text in ("cho thu 2 co dong khong", "vào thứ hai")
    )
    assert (second.values("NTH"), second.when, monday.values("NTH"), monday.month) == (["2"], None, [], None)
    assert (said("we'd rather go in December").month, said("we'd love that").when) == (12, None)
    assert not said("X7K2PQ").has("PLACE") and not said("Bác Hồ sống ở đâu").has("PLACE")


def test_delays(said):
    for text, minutes in {
        "we are half an hour late": 30,
        "running 1h30 late": 90,
        "tre 1 tieng ruoi roi": 90,
        "muộn khoảng 20 phút": 20,
        "we overslept": None,
        "ngủ quên đến 10 giờ": None,
    }.items():
        assert says_late(said(text)) and minutes_in(said(text)) == minutes, text
    for text in ("my flight is 2 hours late", "what if we are an hour late?", "muốn 2 tiếng ở đó", "not running late"):
        assert not says_late(said(text)), text


def test_words_that_only_look_like_a_leg(said):
    for text in ("thông tin về chuyến bay", "chuyến bay đi Huế", "money back on the flight?", "is there a bus back?"):
        assert not is_own(with_leg(said(text))), text


def test_an_excerpt_keeps_all_that_bears_on_its_answer():
    for answer in (
        "Checked baggage: 23 kg\nCabin bag: 7 kg",
        "Baggage: one piece, unless the fare\nis Economy Lite.",
        "Baggage is free.\nInfants get none.",
    ):
        text = f"{answer}\nMeal: none\nGate: 4"
        assert narrow_excerpt(text, "How much baggage can I take?", Language.EN) == answer
        assert narrow_excerpt(text, "Is there a lounge?", Language.EN) == text


def test_times_of_day(said):
    texts = ("to 8pm", "at 9:15 am", "lúc 15:00", "bữa tối sang 7h30", "3 giờ chiều", "to day 2")
    assert [str(time_meant(said(text)))[:5] for text in texts] == ["20:00", "09:15", "15:00", "19:30", "15:00", "None"]


@pytest.mark.parametrize("text", ["Perfect, but no", "Không, chốt luôn", "Yes to Graz, no to Graz"])
async def test_one_place_is_never_both_taken_and_refused_and_neither_before_a_recommendation(said, text):
    classifier = await load_classifier(Settings().cache_dir)
    assert len({ACCEPT, REJECT} & set(classify(said(text), classifier, True))) == 1
    assert not {ACCEPT, REJECT} & set(classify(said(text), classifier, False))


def test_praise_is_not_the_city_of_nice(said):
    for text in ("Nice!", "nice", "Nice, thanks", "Nice, let's go with that", "Nice. What else?", "split the days"):
        assert not said(text).has("PLACE"), text
    for text in ("Nice", "Nice, 3 days", "Nice, France", "what to eat in Nice?", "Nice or Split?"):
        assert "dest_nice" in said(text).values("PLACE"), text
