from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, ParamSpec, Self

if TYPE_CHECKING:  # `lotrinh --help` imports this module, and should not wait for Babel
    from domain.i18n import Language, Messages

MOST_REFUSALS = 50  # of one form, so that a list of a thousand bad items does not get a thousand answers

Arguments = ParamSpec("Arguments")


@cache
def _messages() -> "Messages":
    from domain.i18n import Messages

    return Messages("errors")


class ErrorCode(StrEnum):
    INVALID = "INVALID"
    UNKNOWN_DESTINATION = "UNKNOWN_DESTINATION"
    NOT_FOUND = "NOT_FOUND"
    FORBIDDEN = "FORBIDDEN"
    INFEASIBLE = "INFEASIBLE"
    VERSION_CONFLICT = "VERSION_CONFLICT"
    BOOKING_OVERLAP = "BOOKING_OVERLAP"
    LOCKED = "LOCKED"
    TOO_LARGE = "TOO_LARGE"
    UNREADABLE_DOCUMENT = "UNREADABLE_DOCUMENT"


class LotrinhError(Exception):
    """A failure whose message is fit to show: one line that names the cause."""


class Refusal(LotrinhError):
    """A mistake that the caller can mend.

    `reason` is a key of data/vocabulary/errors.toml, and `params` fill in its wording. Pass them as they are, such as
    a `Text`, a date or `Money`, so that each reader gets their own language. `field` is the path to the input at
    fault, in the API's spelling.
    """

    def __init__(self, code: ErrorCode, reason: str, /, *field: str | int, **params: object) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
        self.field = tuple(map(str, field))
        self.params = params
        self._others: tuple[Refusal, ...] = ()

    def __str__(self) -> str:
        return self.message

    @property
    def message(self) -> str:
        from domain.i18n import Language

        return self.worded(Language.EN)

    @property
    def all(self) -> tuple["Refusal", ...]:
        """This refusal, and any others that were found together with it."""
        return (self, *self._others)

    def worded(self, language: "Language") -> str:
        extras = (f"also_{name}" for name, value in self.params.items() if value)
        keys = (self.reason, *(key for key in extras if key in _messages().entries))
        return " ".join(_messages().say(key, language, **self.params) for key in keys)

    def under(self, *parents: str | int) -> "Refusal":
        """The same refusals, for an input that is nested in another."""
        return _together([each._alone(*parents, *each.field) for each in self.all])

    def at(self, *field: str | int) -> "Refusal":
        """The same refusals, blamed on another input."""
        return _together([each._alone(*field) for each in self.all])

    def adding(self, **params: object) -> "Refusal":
        """With more parameters, each of which brings its `also_` sentence."""
        more = copy(self)
        more.params = self.params | params
        return more

    def _alone(self, *field: str | int) -> "Refusal":
        alone = copy(self)
        alone.field, alone._others = tuple(map(str, field)), ()
        return alone


def _together(refusals: list[Refusal]) -> Refusal:
    first = copy(refusals[0])
    first._others = tuple(refusals[1:])
    return first


class Refusals:
    """Gathers a form's independent mistakes in a `with` block, and raises them as one `Refusal` at its end.

    An input that is at fault already is not blamed again, since a second complaint mostly follows from the first.
    """

    def __init__(self) -> None:
        self._found: list[Refusal] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            self.add(error)
        elif error:
            return
        if self._found:
            raise _together(self._found[:MOST_REFUSALS]) from None

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, refusal: Refusal) -> None:
        blamed = {each.field for each in self._found[:MOST_REFUSALS]}
        self._found += [each._alone(*each.field) for each in refusal.all if each.field not in blamed]

    def blames(self, *field: str | int) -> bool:
        """Whether that input, or a part of it, is at fault. A check that builds on it should then be left out."""
        path = tuple(map(str, field))
        return any(each.field[: len(path)] == path for each in self._found)

    @contextmanager
    def caught(self, *parents: str | int) -> Iterator[None]:
        """A refusal ends only this inner block."""
        try:
            yield
        except Refusal as refusal:
            self.add(refusal.under(*parents))

    def check(self, check: Callable[Arguments, object], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        with self.caught():
            check(*args, **kwargs)


class Unauthenticated(LotrinhError):
    """The caller's token is wrong, or missing where one is needed."""
