"""The ways to ask for JSON, and how to find it in an answer."""

import json
import re
from enum import Enum, auto

from pydantic import BaseModel, ValidationError

from domain.language_model import Shape

_OPENINGS_TRIED = 50


class JsonMode(Enum):
    """From the most binding to the one that every server takes."""

    SCHEMA = auto()
    TOOL = auto()
    TEXT = auto()

    def options(self, shape: type[BaseModel]) -> dict[str, object]:
        schema = shape.model_json_schema()
        if self is JsonMode.SCHEMA:  # not `strict`, under which OpenAI refuses a field with a default
            return {"response_format": {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}}
        if self is JsonMode.TOOL:  # no `tool_choice`: DeepSeek refuses it while thinking, and others ignore it
            function = {"name": "answer", "description": "Give the answer.", "parameters": schema}
            return {"tools": [{"type": "function", "function": function}]}
        return {}

    def instruction(self, shape: type[BaseModel]) -> str:
        """Said in words too, since a server may take `response_format` and ignore it."""
        if self is JsonMode.TOOL:
            return "Answer by calling the tool `answer` once."
        schema = json.dumps(shape.model_json_schema(), ensure_ascii=False, separators=(",", ":"))
        return f"Answer with one JSON object and nothing else. It must fit this JSON schema: {schema}"


class InvalidAnswer(Exception):
    """Says what is wrong with an answer, for the model to mend."""


def parse_answer(shape: type[Shape], answer: str) -> Shape:
    """The first JSON object in the answer that fits, whatever prose or fences surround it."""
    complaints = []
    for candidate in _objects_in(answer.rpartition("</think>")[2]):
        try:
            return shape.model_validate_json(candidate)
        except ValidationError as error:
            complaints.append("; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:10]))
    raise InvalidAnswer(complaints[0] if complaints else "it held no complete JSON object")


def _objects_in(text: str) -> list[str]:
    """Outermost objects only: a part of a broken answer must not pass for the whole."""
    found: list[str] = []
    position = 0
    while len(found) < _OPENINGS_TRIED and (opening := re.compile(r'\{\s*["}]').search(text, position)):
        try:
            _, position = json.JSONDecoder().raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            break
        found.append(text[opening.start() : position])
    return found
