"""Whether a place can be said to serve an interest. The score's `affinity` is more generous than words may be."""

from domain.catalog.site import Category, Site
from domain.itinerary.scoring import similarity
from domain.requests.model import Interest

SERVES, HAS_TO_DO_WITH = 0.8, 0.5  # similarities


def serves(site: Site, wish: Interest) -> bool:
    return any(similarity(wish, name) >= SERVES for name in (*_categories(site), *site.tags))


def is_chiefly_for(site: Site, wish: Interest) -> bool:
    """By what it is first of all. Its second tag counts too if it is the very thing, as `war` is in a war museum."""
    first, second, *_ = (*(similarity(wish, tag) for tag in site.tags[:2]), 0.0, 0.0)
    is_of_its_category = any(similarity(wish, category) == 1 for category in _categories(site)[:1])
    return first >= SERVES or second == 1 or (is_of_its_category and (first >= HAS_TO_DO_WITH or not site.tags))


def _categories(site: Site) -> list[Category]:
    """A World Heritage listing says how great a place is, and not what it is."""
    return [category for category in site.categories if category is not Category.UNESCO]
