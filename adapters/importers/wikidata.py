"""Finds Wikidata's items by name. A name is in its index, whereas a city's whole area can take minutes to list."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from pydantic import BaseModel

from adapters.outside.service import Service
from domain.catalog.imports.verification import Item
from domain.geo import Coordinates

URL = "https://query.wikidata.org"
LONGEST_VALUES = 2500  # bytes of names in one question, which are tripled at worst in its address

# An item with a population is the town or ward that shares the site's name.
_QUESTION = """SELECT ?item ?name ?at ?wikis ?vi ?en WHERE {
{ VALUES ?name { %s } ?item rdfs:label|skos:altLabel ?name . FILTER NOT EXISTS { ?item wdt:P1082 [] } }
UNION { VALUES ?item { %s } }
?item wdt:P625 ?at ; wikibase:sitelinks ?wikis .
OPTIONAL { ?vi schema:about ?item ; schema:isPartOf <https://vi.wikipedia.org/> }
OPTIONAL { ?en schema:about ?item ; schema:isPartOf <https://en.wikipedia.org/> } }"""
_POINT = re.compile(r"Point\((\S+) (\S+)\)", re.IGNORECASE)  # one on the Moon starts with that globe's address


class _Value(BaseModel):
    value: str


class _Results(BaseModel):
    bindings: list[dict[str, _Value]]


class _Reply(BaseModel):
    results: _Results


class Wikidata:
    def __init__(self, service: Service) -> None:
        self._service = service

    async def find(self, names: Sequence[str], ids: Sequence[str]) -> Sequence[Item]:
        items: dict[str, Item] = {}
        for item in await self._ask(list(dict.fromkeys(label for name in names for label in _labels(name))), ids):
            known = items.get(item.id, item)
            items[item.id] = replace(known, names=tuple(dict.fromkeys(known.names + item.names)))
        return list(items.values())

    async def _ask(self, labels: list[str], ids: Sequence[str]) -> list[Item]:
        if len(labels) > 1 and len(" ".join(labels).encode()) > LONGEST_VALUES:
            half = len(labels) // 2
            return await self._ask(labels[:half], ids) + await self._ask(labels[half:], ())
        question = _QUESTION % (" ".join(labels), " ".join(f"wd:{id}" for id in ids))
        return await self._service.get("/sparql", {"format": "json", "query": question}, _items, keep=timedelta(days=1))


def _labels(name: str) -> list[str]:
    """Labels must match to the letter, and a Vietnamese one often starts in lower case: "chùa Thiên Mụ"."""
    spellings = [(name, "en")] if name.isascii() else [(name, "en"), (name, "vi"), (name[0].lower() + name[1:], "vi")]
    return [f"{json.dumps(spelling, ensure_ascii=False)}@{language}" for spelling, language in spellings]


def _items(body: bytes) -> list[Item]:
    """One for each row, and so several for an item with several names."""
    items = []
    for binding in _Reply.model_validate_json(body).results.bindings:
        row = {variable: cell.value for variable, cell in binding.items()}
        if "item" in row and (point := _POINT.fullmatch(row.get("at", ""))):
            id = row["item"].rpartition("/")[2]
            items.append(
                Item(
                    id=id,
                    names=(row["name"],) if "name" in row else (),
                    location=Coordinates(float(point[2]), float(point[1])),
                    url=row.get("vi") or row.get("en") or f"https://www.wikidata.org/wiki/{id}",
                    wikis=int(row.get("wikis", 0)),
                )
            )
    return sorted(items, key=lambda item: (item.id, item.location.lat, item.location.lng))
