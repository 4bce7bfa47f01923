"""A cover and a page a day. Typst gets the plan as data, so no text of a user's is ever markup."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

import typst

from adapters.exports.fonts import CHINESE, LATIN
from adapters.exports.sheets import booklet_of
from domain.exports.model import TripExport


def as_pdf(export: TripExport) -> bytes:
    layout = Path(__file__).with_name("booklet.typ")
    inputs = {"trip": json.dumps(asdict(booklet_of(export)))}
    return typst.compile(layout, font_paths=_fonts(), sys_inputs=inputs)


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[LATIN, CHINESE])
