from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.catalog.destination import Destination
from domain.errors import LotrinhError


@dataclass
class ImportReport:
    """What an import did."""

    outcomes: Counter[str] = field(default_factory=Counter)  # such as "sites added"
    skipped: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    details: list[str] = field(default_factory=list)  # lines that an operator should read one by one
    created: Destination | None = None


class BadRecords(LotrinhError):
    SHOWN = 20

    def __init__(self, rows: Sequence[tuple[str, str]]) -> None:
        problems = [f"{label}: {problem}" for label, problem in rows]
        more = [f"… and {len(problems) - self.SHOWN} more."] if len(problems) > self.SHOWN else []
        ending = "Nothing was imported. Mend these, or pass --skip-bad-rows."
        super().__init__("\n".join([*problems[: self.SHOWN], *more, ending]))
