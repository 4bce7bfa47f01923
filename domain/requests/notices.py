from collections.abc import Mapping
from dataclasses import dataclass

from domain.i18n import Language, Messages, Notice

_MESSAGES = Messages("requests_notices")


@dataclass(frozen=True, slots=True)
class Guess:
    """A notice that waits for the traveller's language. It is dropped when a field overrules what it is `about`."""

    wording: str
    about: str
    values: Mapping[str, str]

    def notice(self, language: Language) -> Notice:
        return _MESSAGES.notice(self.wording, language, **self.values)
