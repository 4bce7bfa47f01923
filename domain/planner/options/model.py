from collections.abc import Hashable
from typing import NamedTuple

from domain.money import Money
from domain.planner.draft import Slot
from domain.planner.prizes import ByHour


class StopOption(NamedTuple):
    """One way for a frame to hold something. It becomes an option of the solver's, with names turned to numbers."""

    slot: Slot
    item: Hashable
    prize: ByHour | float = 0.0
    also: Hashable = None
    effort: int = 0
    load: int = 0
    allowance: int = 0
    site_id: str | None = None  # of a visit whose worth depends on the day's other visits
    cost: int = 0


def cents(cost: Money | None) -> int:
    return int(cost.amount * 100) if cost else 0
