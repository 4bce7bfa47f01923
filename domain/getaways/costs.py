"""Rough costs for one person, from model-compiled typical prices."""

from decimal import Decimal

from domain.catalog.profiles import Profile
from domain.getaways.model import Wishes
from domain.money import Money
from domain.travel.estimates import TravelEstimate

# At cost levels 1 to 3. Vietnam's levels are its own; everywhere else takes Europe's.
ROOM = {"VND": (350_000, 550_000, 900_000), "EUR": (45, 80, 120)}
DAY = {"VND": (350_000, 500_000, 650_000), "EUR": (30, 50, 70)}  # meals, tickets and getting about
CHEAPEST_BED = Decimal("0.4")  # of the usual room's price


def usual_room(place: Profile, wishes: Wishes) -> Money:
    return _at_level(ROOM, place, wishes)


def room(place: Profile, wishes: Wishes) -> Money:
    """The usual one, or a cheaper one as far as the nightly budget asks and there are any."""
    usual = usual_room(place, wishes).amount
    budget = wishes.nightly_budget.to(wishes.currency).amount if wishes.nightly_budget else usual
    return rough(Money(max(min(usual, budget), usual * CHEAPEST_BED), wishes.currency))


def spending(place: Profile, wishes: Wishes) -> Money:
    return _at_level(DAY, place, wishes).times(wishes.days)


def fare(way: TravelEstimate, wishes: Wishes) -> Money:
    return rough(way.cost.to(wishes.currency))


def total(way: TravelEstimate, night: Money, spent: Money, wishes: Wishes) -> Money:
    parts = (fare(way, wishes).times(2), night.times(wishes.days - 1), spent)
    return rough(Money(sum((part.to(wishes.currency).amount for part in parts), Decimal(0)), wishes.currency))


def rough(money: Money) -> Money:
    """To two figures, which is all that an estimate has."""
    return Money(Decimal(int(round(money.amount, min(0, 1 - money.amount.adjusted())))), money.currency)


def _at_level(prices: dict[str, tuple[int, int, int]], place: Profile, wishes: Wishes) -> Money:
    currency = "VND" if place.country == "VN" else "EUR"
    return rough(Money(Decimal(prices[currency][place.cost_level - 1]), currency).to(wishes.currency))
