"""An operator's own CSV, JSON or GeoJSON file: its text gives rows, and rows give places."""

import re
from pathlib import Path

from adapters.charsets import WINDOWS, decode
from adapters.importers.files.json_rows import json_rows
from adapters.importers.files.places import batch_of
from adapters.importers.files.table_rows import table_rows
from domain.catalog.imports.model import ImportBatch
from domain.errors import LotrinhError

_FENCES_AND_COMMENTS = re.compile(r"^(```\w*|[ \t]*//[^\r\n]*)(?=\r?$)", re.MULTILINE)  # blanked, so lines keep count
_OPENS_JSON = re.compile(r"\s*(\{|\[\s*([\[\]{]|$))")  # not a title row such as "[Draft] Places"


def read_file(path: Path, encoding: str | None = None) -> ImportBatch:
    try:
        text, guess = _read_text(path.read_bytes(), encoding)
        text = _FENCES_AND_COMMENTS.sub("", text.lstrip("\ufeff").rstrip("\x1a\0"))
        rows = json_rows(text) if _OPENS_JSON.match(text) else table_rows(text)
        if not rows:
            raise ValueError("it holds no places")
    except ValueError as reason:
        raise LotrinhError(f"{path.name} cannot be imported: {reason}.") from None
    batch = batch_of(rows)
    if guess in WINDOWS:
        batch.remarks[f"read as {guess}; if names look wrong, pass --encoding or save as 'CSV UTF-8'"].append(path.name)
    return batch


def _read_text(raw: bytes, encoding: str | None) -> tuple[str, str | None]:
    """With the encoding that it was taken to be in, when none was given."""
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise ValueError("it is a workbook or an archive. Save the sheet as 'CSV UTF-8'")
    if encoding:
        try:
            return raw.decode(encoding), None
        except LookupError:
            raise ValueError(f"'{encoding}' is not the name of an encoding") from None
        except UnicodeDecodeError as error:
            line = raw.count(b"\n", 0, error.start) + 1
            raise ValueError(f"line {line} is not in {encoding}") from None
    if (found := decode(raw)) is None:
        raise ValueError("its encoding is not known. Save the file as 'CSV UTF-8', or pass --encoding")
    return str(found), found.encoding
