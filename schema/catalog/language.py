from typing import Annotated

import strawberry

from domain.i18n import Text
from schema.basics import Language

InLanguage = Annotated[Language | None, strawberry.argument(description="Vietnamese by default.")]


def translate(text: Text, language: Language | None) -> str:
    return text.of(language or Language.VI)
