"""Which restaurants and dishes suit a traveller."""

from functools import lru_cache

from domain.catalog.destination import Town
from domain.catalog.restaurant import VEGETARIAN_FOOD, Restaurant
from domain.itinerary.costs import PRICE_LEVEL
from domain.requests.model import Interest, TripRequest
from domain.text.normalize import fold

# Kitchens that one chooses for oneself. They are proposed only where there is little else.
SPECIAL_KITCHENS = {VEGETARIAN_FOOD, "món Âu", "món Pháp", "món Ấn Độ", "món Địa Trung Hải", "pizza"}


def suits_diet(restaurant: Restaurant, request: TripRequest) -> bool:
    return not request.vegetarian or not {VEGETARIAN_FOOD, "vegetarian", "vegan"}.isdisjoint(restaurant.specialties)


def dishes_to_look_for(town: Town, request: TripRequest) -> tuple[str, ...]:
    return (VEGETARIAN_FOOD,) if request.vegetarian and town.country == "VN" else town.dishes


def restaurant_prize(restaurant: Restaurant, town: Town, request: TripRequest) -> float:
    """Worth a detour of twenty minutes or so; more for a local dish, and less when it does not fit the budget."""
    off_budget = (restaurant.price_level or 2) - PRICE_LEVEL[request.budget_level]
    for_a_local_dish = 0.3 if Interest.LOCAL_FOOD in request.interests else 0.15
    prize = 0.5 + for_a_local_dish * _is_local(restaurant.specialties, town.dishes)
    prize -= 0.3 * (restaurant.price_level is None)  # imported: we know little more than its name
    prize -= 0.6 * (not request.vegetarian and not SPECIAL_KITCHENS.isdisjoint(restaurant.specialties))
    return prize - (0.35 * off_budget if off_budget > 0 else -0.08 * off_budget)


@lru_cache(maxsize=20_000)
def _is_local(specialties: tuple[str, ...], dishes: tuple[str, ...]) -> bool:
    return any(f"{fold(specialty)} ".startswith(f"{dish_of(dish)} ") for specialty in specialties for dish in dishes)


@lru_cache(maxsize=20_000)
def dish_of(specialty: str) -> str:
    """Its first two words, which name it: "bún chả" in "bún chả Hà Nội"."""
    return " ".join(fold(specialty).split()[:2])
