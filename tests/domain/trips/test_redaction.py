import pytest

from domain.trips.redaction import without_codes


@pytest.mark.parametrize(
    ("code", "text", "shown"),
    [
        ("KQ7M2X", "예약번호 KQ7M2X입니다", "예약번호 …입니다"),
        ("KQ7M2X", "予約番号KQ7M2Xです", "予約番号…です"),
        ("QWERTY", "รหัสQWERTYครับ", "รหัส…ครับ"),
        ("KQ7M2X", "ＫＱ７Ｍ２Ｘ", "…"),
        ("ＫＱ７Ｍ２Ｘ", "Flight kq7m2x", "Flight …"),
        ("KQ7M2X", "next=pnr%3DKQ7M2X", "next=pnr%3D…"),
        ("AB12CD", "50%AB12CD", "50%…"),
        ("4821.773.905 (PIN 6612)", "Hotel 4821773905, PIN 6612", "Hotel …"),
        ("4821.773.905 (PIN 6612)", "Hotel 4821.773.905", "Hotel …"),
        ("2027/000123", "Tết 2027", "Tết 2027"),
        ("HAN", "Hanoi and Khanh", "Hanoi and Khanh"),
    ],
)
def test_a_code_is_blanked_as_people_write_it_and_nothing_else_is(code, text, shown):
    assert without_codes(text, (code,)) == shown
