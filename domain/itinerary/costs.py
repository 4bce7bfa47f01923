from collections.abc import Sequence
from decimal import Decimal

import data
from domain.catalog.restaurant import Restaurant
from domain.catalog.site import Site
from domain.itinerary.plan import Day
from domain.itinerary.stops import Meal, Visit
from domain.money import Money
from domain.requests.model import BudgetLevel, TripRequest

PRICE_LEVEL = {BudgetLevel.LOW: 1, BudgetLevel.MEDIUM: 2, BudgetLevel.HIGH: 3}


def ticket_cost(site: Site, people: int, currency: str) -> Money | None:
    return site.ticket_price.to(currency).times(people) if site.ticket_price else None


def meal_cost(restaurant: Restaurant | None, request: TripRequest, currency: str) -> Money:
    """By the restaurant's price level. A meal that is left to the traveller is as cheap as their budget needs."""
    if restaurant:
        level = restaurant.price_level or PRICE_LEVEL[BudgetLevel.MEDIUM]
    else:
        level = 1 if request.max_cost else PRICE_LEVEL[request.budget_level]
    prices = data.table("meal_prices")
    listed_in = currency if currency in prices else "USD"
    return Money(Decimal(prices[listed_in][level - 1]), listed_in).to(currency).times(request.people)


def total_cost(days: Sequence[Day], currency: str) -> Money:
    costs = (stop.cost for day in days for stop in day.stops if isinstance(stop, Visit | Meal) and stop.cost)
    return Money(sum((cost.to(currency).amount for cost in costs), Decimal(0)), currency)
