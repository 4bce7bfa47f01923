"""An operator's own CSV, JSON or GeoJSON file: its text gives rows, and rows give places."""

import re
from pathlib import Path

from adapters.importers.files.json_rows import json_rows
from adapters.importers.files.places import batch_of
from adapters.importers.files.table_rows import table_rows
from adapters.importers.files.text import text_of
from domain.catalog.imports.model import ImportBatch
from domain.errors import LotrinhError

_FENCES_AND_COMMENTS = re.compile(r"^(```\w*|[ \t]*//[^\r\n]*)(?=\r?$)", re.MULTILINE)  # blanked, so lines keep count
_OPENS_JSON = re.compile(r"\s*(\{|\[\s*([\[\]{]|$))")  # not a title row such as "[Draft] Places"


def read_file(path: Path, encoding: str | None = None) -> ImportBatch:
    try:
        text = _FENCES_AND_COMMENTS.sub("", text_of(path.read_bytes(), encoding))
        rows = json_rows(text) if _OPENS_JSON.match(text) else table_rows(text)
        if not rows:
            raise ValueError("it holds no places")
    except ValueError as reason:
        raise LotrinhError(f"{path.name} cannot be imported: {reason}.") from None
    return batch_of(rows)
