import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import data
from adapters.importers import values
from domain.text.normalize import fold

_BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "null", "none", "nan", "unknown"}


@dataclass(frozen=True, slots=True)
class Row:
    label: str  # such as "line 7"
    cells: dict[str, str]  # by our names for the columns, without the blank ones
    unused: tuple[str, ...] = ()  # the headings that we do not know
    problem: str | None = None

    @classmethod
    def of(cls, label: str, headed: Iterable[tuple[str, str]]) -> "Row":
        cells: dict[str, str] = {}
        unused = []
        for heading, cell in headed:
            column, text = column_headed(heading), values.clean(cell)
            if text.casefold() in _BLANKS and not (column == "name" and text.isalpha()):
                continue
            if column is None:
                unused.append(values.clean(heading) or "(no heading)")
            elif column == "price" and (unit := re.search(r"[(\[]([^\d\s]{1,4})[)\]]", heading)):
                cells = {"price": text, "currency": unit[1]} | cells
            else:
                cells.setdefault(column, text)
        return cls(label, cells, tuple(unused))


@lru_cache(maxsize=1024)
def column_headed(heading: str) -> str | None:
    """A unit in brackets is passed over, as in "Price (VND)", unless it is part of the name: "Name (EN)"."""
    return _columns().get(_key(heading)) or _columns().get(_key(re.sub(r"[(\[].*", "", heading)))


@cache
def _columns() -> dict[str, str]:
    return {_key(word): column for column, words in data.table("importing")["columns"].items() for word in words}


def _key(heading: str) -> str:
    return fold(heading).replace(" ", "")
