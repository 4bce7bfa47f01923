"""One file that needs no network and runs no script."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from adapters.exports.sheets import booklet_of
from domain.exports.model import TripExport


def as_html(export: TripExport) -> bytes:
    return _template().render(trip=booklet_of(export)).encode()


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(Path(__file__).with_name("booklet.html").read_text(encoding="utf-8"))
