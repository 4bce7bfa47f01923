from datetime import date

import holidays
import pytest

from domain.catalog.festivals import next_start
from domain.catalog.lunar_calendar import solar_date
from domain.catalog.site import Festival
from domain.i18n import Text


def test_the_lunar_calendar_agrees_with_the_holidays_library():
    for year in range(2007, 2100):
        known = holidays.VN(years=year, language="en_US", observed=False)
        assert known.get_named("Lunar New Year", lookup="exact") == [solar_date(year, 1, 1)]
        assert known.get_named("Hung Kings") == [solar_date(year, 3, 10)]


@pytest.mark.parametrize(
    ("month", "day", "lunar", "days", "today", "start"),
    [
        (8, 15, True, 1, date(2025, 1, 1), date(2025, 10, 6)),  # after a leap month
        (12, 23, True, 1, date(2026, 1, 5), date(2026, 2, 10)),  # of the lunar year before
        (12, 30, True, 1, date(2025, 1, 5), date(2025, 1, 28)),  # a month of 29 days
        (1, 6, True, 85, date(2025, 3, 1), date(2025, 2, 3)),  # under way
        (4, 30, False, 1, date(2025, 5, 1), date(2026, 4, 30)),
    ],
)
def test_next_start(month, day, lunar, days, today, start):
    assert next_start(Festival(Text("Hội", "Fair"), month, day, lunar, days), today) == start
