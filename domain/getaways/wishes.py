"""From a request as it was given to `Wishes`."""

from calendar import SATURDAY
from dataclasses import astuple, dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from domain.catalog.profiles import Profile
from domain.errors import ErrorCode, Refusal, Refusals
from domain.getaways.model import TasteWeights, Wishes
from domain.i18n import Language
from domain.money import Money, is_known_currency
from domain.requests.checks import check_count, check_date, check_money

MAX_DAYS, MAX_COUNT, MAX_HOURS = 7, 20, 24
USUAL_DAYS, USUAL_COUNT = 2, 5
USUAL_HOURS = {1: 2.5, 2: 4.0}  # by the number of days
LONG_WEEKEND_HOURS = 6.0


@dataclass(frozen=True, slots=True, kw_only=True)
class WishFields:
    """None means "not said"."""

    origin: str
    start_date: date | None = None
    days: int | None = None
    max_travel_hours: float | None = None
    max_cost: Money | None = None
    nightly_budget: Money | None = None
    weights: TasteWeights | None = None
    count: int | None = None
    language: Language | None = None


def check(fields: WishFields) -> None:
    with Refusals() as found:
        if fields.start_date:
            found.check(check_date, fields.start_date, "startDate")
        found.check(check_count, fields.days, MAX_DAYS, "getaway_length", "days")
        found.check(check_count, fields.count, MAX_COUNT, "getaway_count", "count")
        found.check(check_count, fields.max_travel_hours, MAX_HOURS, "getaway_travel_time", "maxTravelHours")
        found.check(_check_budget, fields.max_cost, "maxCost")
        found.check(_check_budget, fields.nightly_budget, "nightlyBudget")
        names = ("scenery", "food", "walkingTolerance", "novelty")
        for name, weight in zip(names, astuple(fields.weights or TasteWeights()), strict=True):
            if not 0 <= weight <= 1:
                found.add(Refusal(ErrorCode.INVALID, "out_of_range", "weights", name, least=0, most=1, value=weight))


def wishes_of(fields: WishFields, home: Profile, now: datetime) -> Wishes:
    today, days = now.astimezone(ZoneInfo(home.time_zone)).date(), fields.days or USUAL_DAYS
    weights = [round(float(weight), 3) for weight in astuple(fields.weights or TasteWeights())]
    budget = fields.max_cost or fields.nightly_budget
    return Wishes(
        home=home,
        start_date=fields.start_date or today + timedelta((SATURDAY - today.weekday()) % 7 or 7),
        days=days,
        max_minutes=round(60 * (fields.max_travel_hours or USUAL_HOURS.get(days, LONG_WEEKEND_HOURS))),
        max_cost=_tidy(fields.max_cost),
        nightly_budget=_tidy(fields.nightly_budget),
        currency=budget.currency if budget else home.currency if is_known_currency(home.currency) else "USD",
        weights=TasteWeights(*weights) if any(weights) else TasteWeights(),
        count=fields.count or USUAL_COUNT,
        language=fields.language or Language.VI,
    )


def _tidy(money: Money | None) -> Money | None:
    """One spelling for 3e6, 3000000 and 3000000.00."""
    return Money(Decimal(f"{money.amount:.2f}".removesuffix(".00")), money.currency) if money else None


def _check_budget(money: Money | None, field: str) -> None:
    if money is None:
        return
    check_money(money, field)
    if money.amount < Decimal("0.01"):
        raise Refusal(ErrorCode.INVALID, "zero_budget", field, "amount")
