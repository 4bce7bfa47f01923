"""Which day a written date means."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from domain.bookings.extraction import notices
from domain.bookings.extraction.draft import WrittenDate
from domain.bookings.extraction.ports import TripDates
from domain.i18n import Notice

NEAR_TRIP_DAYS = 3  # a flight out may leave a little before the trip's first day


@dataclass(frozen=True, slots=True)
class DateResolver:
    trip: TripDates
    day_first: bool | None = None  # where the document shows which
    written_on: date | None = None
    full_dates: Collection[date] = ()  # those in the document that read one way and have a year

    def settle(self, written: WrittenDate, after: date | None = None) -> tuple[date | None, tuple[Notice, ...]]:
        """Each piece of evidence narrows the readings, unless it would leave none. `after` is the booking's start."""
        readings = self._readings(written, after)
        if not readings:
            return None, ()
        readings = [day for day in readings if day.weekday() == written.weekday] or readings
        if written.two_ways and self.day_first is not None:
            readings = [day for day in readings if (day.day == written.day) == self.day_first] or readings
        if after:
            return min(readings, key=lambda day: ((day - after).days < -1, abs(day - after))), ()
        return self.choose(readings, year_given=written.year is not None)

    def choose(self, readings: list[date], year_given: bool) -> tuple[date, tuple[Notice, ...]]:
        readings = [day for day in readings if day in self.full_dates] or readings
        readings = [day for day in readings if self._near_trip(day)] or readings
        reference = self.written_on or min(self.full_dates, default=None) or self.trip.start or self.trip.today
        taken = readings[0]
        if not year_given:  # a booking is for the next such day, unless that day has only just passed
            grace = 2 if self.written_on else 30
            taken = min(readings, key=lambda day: ((reference - day).days > grace, abs(day - reference)))
        doubts = [notices.ambiguous_date(taken, day) for day in readings if day.day == taken.month != taken.day][:1]
        if not (year_given or self.written_on or self._near_trip(taken) or taken in self.full_dates):
            doubts.append(notices.YEAR_ASSUMED)
        return taken, tuple(doubts)

    def years(self) -> list[int]:
        """Those that a date without one may lie in."""
        known = [self.written_on or self.trip.today, self.trip.start, *self.full_dates]
        return sorted({day.year + step for day in known if day for step in (-1, 0, 1)})

    def _near_trip(self, day: date) -> bool:
        return self.trip.start is not None and self.trip.days_from(day) <= NEAR_TRIP_DAYS

    def _readings(self, written: WrittenDate, after: date | None) -> list[date]:
        years = [written.year] if written.year else [after.year, after.year + 1] if after else self.years()
        orders = [(written.month, written.day), (written.day, written.month)][: 1 + written.two_ways]
        readings = []
        for month, day in orders:
            for year in years:
                with suppress(ValueError):
                    readings.append(date(year, month, day))
        return [day for day in readings if 1980 < day.year < 2200]
