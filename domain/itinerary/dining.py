"""Which restaurants and dishes suit a traveller."""

import re
from functools import lru_cache

from domain.catalog.destination import Town
from domain.catalog.restaurant import VEGETARIAN_FOOD, Diet, EateryKind, MealKind, Restaurant
from domain.catalog.site import Site
from domain.catalog.transport import LegMode
from domain.itinerary.costs import PRICE_LEVEL
from domain.itinerary.limits import MEALTIMES
from domain.requests.model import MEATLESS, BudgetLevel, Constraint, Interest, TripRequest
from domain.text.normalize import fold

# Kitchens that one chooses for oneself. They are proposed only where there is little else.
SPECIAL_KITCHENS = (
    "món Âu",
    "món Pháp",
    "món Ấn Độ",
    "món Địa Trung Hải",
    "pizza",
    "cơm Bắc",
    "buffet",
    "món Hàn Quốc",
)
TO_EAT_AT = {"cafe", "street_food"}
NOT_EATEN: dict[Diet | None, tuple[str, ...]] = {Diet.VEGAN: ("trứng",), Diet.HALAL: ("lợn", "heo")}
KITCHENS = ("món ", "cơm Việt", "cơm nhà")
MINUTES_AT = {EateryKind.COUNTER: 30, EateryKind.ONE_DISH: 45}
# What a place loses for not being a table and a menu, by the budget level. A counter is never a dinner.
A_QUICK_LUNCH = {EateryKind.COUNTER: 0.5, EateryKind.ONE_DISH: 0.12}
A_DISH_ASKED_FOR, SPECIAL, FROM_ELSEWHERE = 2.0, 0.8, 0.5
FAST_FOOD, TOO_DEAR = 4.0, 2.0  # so that a meal is left to the traveller sooner
A_RESTAURANT, UNVETTED, MEATLESS_UNASKED = 0.5, 0.3, 3.0
A_LOCAL_DISH = (0.3, 0.55)  # the second for those who come for the food
DEARER, PLAINER = 0.35, 0.08  # for each price level
A_GROUP, NO_TABLE = 8, 1.8
TOO_PLAIN = 1.2  # for each price level under a high budget's
OF_THE_COUNTRY = {"Việt", "Nam", "Bộ", "Trung", "Tây", "Bắc"}
A_QUICK_DINNER = {BudgetLevel.LOW: 0.1, BudgetLevel.MEDIUM: 0.45, BudgetLevel.HIGH: 0.9}
# How imported restaurants, and those of earlier catalogs, tell their diet.
_SIGNS = {Diet.VEGETARIAN: {VEGETARIAN_FOOD, "vegetarian", "vegan"}, Diet.VEGAN: {"vegan"}, Diet.HALAL: {"halal"}}
_TO_LOOK_FOR = {Diet.VEGETARIAN: (VEGETARIAN_FOOD,), Diet.VEGAN: (VEGETARIAN_FOOD,), Diet.HALAL: ("món halal",)}


def diet_of(request: TripRequest) -> Diet | None:
    """A halal kitchen serves meat, so one who is vegetarian too needs a vegetarian one."""
    return Diet.VEGETARIAN if request.vegetarian and request.diet not in MEATLESS else request.diet


def suits_diet(restaurant: Restaurant, request: TripRequest) -> bool:
    diet = diet_of(request)
    kept = {*restaurant.diets, *[Diet.VEGETARIAN] * (Diet.VEGAN in restaurant.diets)}
    if any(is_known_for(restaurant, dish) or names_dish(restaurant.name, dish) for dish in request.avoid_dishes):
        return False
    return not diet or diet in kept or not _SIGNS[diet].isdisjoint(restaurant.specialties)


def serves(restaurant: Restaurant, kind: MealKind) -> bool:
    is_too_slight = restaurant.kind is EateryKind.SWEETS or (restaurant.kind, kind) == (
        EateryKind.COUNTER,
        MealKind.DINNER,
    )
    return kind in restaurant.meals and not is_too_slight


def is_known_for(restaurant: Restaurant, dish: str) -> bool:
    return any(names_dish(name, dish) for name in restaurant.specialties)


@lru_cache(maxsize=50_000)
def names_dish(name: str, dish: str) -> bool:
    """By whole words. Accents count where the dish was given with them, since "cá" is not "cà"."""
    name, dish = (fold(name), fold(dish)) if dish.isascii() else (name.casefold(), dish.casefold())
    return f" {dish} " in f" {name} "


def has_a_main_dish(restaurant: Restaurant) -> bool:
    """Rather than a kitchen of many, such as "món Việt"."""
    return bool(restaurant.specialties) and not restaurant.specialties[0].startswith(KITCHENS)


def menu_of(site: Site) -> str:
    """The words that tell what is served at a site where one eats or drinks."""
    is_an_eatery = not TO_EAT_AT.isdisjoint(site.tags)
    return " ".join(re.findall(r"\w+", site.description.vi)) if site.description and is_an_eatery else ""


def is_against_the_diet(site: Site, request: TripRequest) -> bool:
    """Nobody can vouch that stalls or a class keep a diet, and a café may be known for just what is avoided."""
    diet, avoided = diet_of(request), (*request.avoid_dishes, *NOT_EATEN.get(request.diet, ()))
    if not (avoided or diet) or not site.tags:
        return False
    kind = site.tags[0]
    is_for_its_stalls = (
        "street_food" in site.tags and kind == "market" and not (site.essential_rank or kind in request.tags)
    )
    if diet and (kind == "street_food" or is_for_its_stalls or (kind == "cooking_class" and kind not in request.tags)):
        return True
    is_to_eat_at = kind == "street_food" or (kind in ("cafe", "night_market") and not site.essential_rank)
    return is_to_eat_at and any(names_dish(menu_of(site), dish) for dish in avoided)


def meal_minutes(kind: MealKind, restaurant: Restaurant | None) -> int:
    usual = MEALTIMES[kind].minutes
    return min(usual, MINUTES_AT.get(restaurant.kind, usual)) if restaurant else usual


def dishes_to_look_for(town: Town, request: TripRequest) -> tuple[str, ...]:
    """Under a diet, never the town's own dishes, which may be anything."""
    diet = diet_of(request)
    if diet:
        return _TO_LOOK_FOR[diet] if town.country == "VN" else ()
    return tuple(name for name in town.dishes if not any(names_dish(name, dish) for dish in request.avoid_dishes))


def restaurant_prize(restaurant: Restaurant, town: Town, request: TripRequest, kind: MealKind | None = None) -> float:
    """Worth a detour of twenty minutes or so, and more or less by its food, its kind and its price."""
    is_unvetted = restaurant.price_level is None  # imported: we know little more than its name
    return (
        A_RESTAURANT
        - UNVETTED * is_unvetted
        + _for_its_food(restaurant, town, request)
        - _for_being_quick(restaurant, request, kind)
        - _for_its_price(restaurant, request)
    )


def _for_its_food(restaurant: Restaurant, town: Town, request: TripRequest) -> float:
    specialties, is_for_food = restaurant.specialties, Interest.LOCAL_FOOD in request.stated_interests
    prize = A_LOCAL_DISH[is_for_food] * _is_local(specialties, town.dishes)
    prize -= SPECIAL * _is_special(specialties) + FROM_ELSEWHERE * _is_from_elsewhere(specialties, town.dishes)
    if any(is_known_for(restaurant, dish) for dish in request.dishes):
        prize += A_DISH_ASKED_FOR * (1 + 4 / request.days**2)
    if diet_of(request):
        return prize + SPECIAL
    is_a_change = Constraint.CHILD_FRIENDLY in request.constraints or request.budget_level is BudgetLevel.HIGH
    prize -= FAST_FOOD * (specialties[:1] == ("pizza",) and not is_a_change)
    is_meatless = Diet.VEGAN in restaurant.diets or VEGETARIAN_FOOD in specialties[:1]
    return prize - (MEATLESS_UNASKED if is_meatless else SPECIAL * (Diet.HALAL in restaurant.diets))


def _for_being_quick(restaurant: Restaurant, request: TripRequest, kind: MealKind | None) -> float:
    if restaurant.kind is EateryKind.RESTAURANT or kind not in (MealKind.LUNCH, MealKind.DINNER):
        return 0.0
    is_off_a_ship = request.departure and request.departure.mode is LegMode.BOAT
    is_the_only_lunch = request.days == 1 and restaurant.kind is EateryKind.COUNTER and not request.dishes
    if request.people >= A_GROUP or is_off_a_ship or is_the_only_lunch:
        return NO_TABLE
    if kind is MealKind.DINNER:
        return A_QUICK_DINNER[request.budget_level]
    wants_a_table = request.budget_level is BudgetLevel.HIGH or Constraint.ELDERLY_FRIENDLY in request.constraints
    return A_QUICK_LUNCH.get(restaurant.kind, 0) * (3 if wants_a_table else request.budget_level is not BudgetLevel.LOW)


def _for_its_price(restaurant: Restaurant, request: TripRequest) -> float:
    dearer = (restaurant.price_level or 2) - PRICE_LEVEL[request.budget_level]
    if request.budget_level is BudgetLevel.HIGH:
        return TOO_PLAIN * max(0, -dearer)
    return TOO_DEAR * max(0, dearer - 1) + (DEARER * dearer if dearer > 0 else PLAINER * -dearer)


@lru_cache(maxsize=20_000)
def _is_from_elsewhere(specialties: tuple[str, ...], dishes: tuple[str, ...]) -> bool:
    """Its main dish bears the name of another place, as "bún bò Huế" does in Sài Gòn."""
    names = {word for dish in specialties[:1] for word in dish.split()[1:] if word.istitle()} - OF_THE_COUNTRY
    return bool(names) and names.isdisjoint(word for dish in dishes for word in dish.split())


@lru_cache(maxsize=20_000)
def _is_special(specialties: tuple[str, ...]) -> bool:
    return any(names_dish(name, kitchen) for name in specialties for kitchen in SPECIAL_KITCHENS)


@lru_cache(maxsize=20_000)
def _is_local(specialties: tuple[str, ...], dishes: tuple[str, ...]) -> bool:
    return any(f"{fold(specialty)} ".startswith(f"{dish_of(dish)} ") for specialty in specialties for dish in dishes)


@lru_cache(maxsize=20_000)
def dish_of(specialty: str) -> str:
    """Its first two words, which name it: "bún chả" in "bún chả Hà Nội"."""
    return " ".join(fold(specialty).split()[:2])
