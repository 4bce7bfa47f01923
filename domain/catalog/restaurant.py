from dataclasses import dataclass
from enum import StrEnum

from domain.catalog.site import Precision
from domain.geo import Coordinates

VEGETARIAN_FOOD = "món chay"  # the specialty that marks a vegetarian kitchen


class MealKind(StrEnum):
    BREAKFAST = "breakfast"
    LUNCH = "lunch"
    DINNER = "dinner"


@dataclass(frozen=True, slots=True, kw_only=True)
class Restaurant:
    id: str
    name: str
    town_id: str
    province: str | None = None
    location: Coordinates
    checked_against: str | None = None
    address: str | None = None
    specialties: tuple[str, ...] = ()
    price_level: int | None = None  # 1, a street stall, to 4, fine dining
    meals: tuple[MealKind, ...] = (MealKind.LUNCH, MealKind.DINNER)
    opening_hours: str | None = None
    open_at_tet: bool = False
    removed: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def precision(self) -> Precision:
        return Precision.CHECKED if self.checked_against else Precision.APPROXIMATE
