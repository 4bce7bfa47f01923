"""Place names: Vietnam's from our own tables, and the world's from airportsdata and GeoNames, loaded on first need."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

import airportsdata

import data
from adapters.geonames import City, read_cities
from domain.geo import Coordinates, Place
from domain.itinerary.stops import BookingKind
from domain.text.normalize import fold

VIETNAM = "Asia/Ho_Chi_Minh"  # the tz database files the north under Asia/Bangkok
WELL_KNOWN = 100_000  # people: a smaller town counts only where it is the whole name
FAMOUS = 500_000  # and only a city this large counts in the middle of a name, or under its other names
CLEARLY_LARGER = 4  # times, than a namesake in another zone
_GENERIC = re.compile(r"^(?:Sân bay|Ga) | (?:Airport|Station)$")
_SYLLABLE = re.compile(r"(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ch|n[gh]|[cmnpt])?")
_ONLY_VIETNAMESE = re.compile("[ơư\u1ea0-\u1ef9]", re.IGNORECASE)


class BundledGazetteer:
    """Meets `Gazetteer`."""

    def airport(self, code: str) -> Place | None:
        if ours := _our_airports().get(code):
            return ours
        return _place_of(found) if (found := _airports().get(code)) else None

    def find(self, words: str, kind: BookingKind) -> Place | None:
        words = words[:200]
        code = re.search(r"\(([A-Z]{3})\)|^([A-Z]{3})$", words) if kind is BookingKind.FLIGHT else None
        if code and code[0] != "HUE" and (airport := self.airport(code[1] or code[2])):
            return airport
        names = list(_names_in(words))
        if ours := next((_our_names()[name] for name in names if name in _our_names()), None):
            return ours.get(kind) or Place(words, time_zone=VIETNAM)
        if not (town := _town(words, names)):
            return None
        airport = _airport_of(town, words) if kind is BookingKind.FLIGHT else None
        return airport or Place(words, time_zone=VIETNAM if town.country == "VN" else town.time_zone)


def _names_in(words: str) -> Iterator[str]:
    """Each run of words, the longest first, without spaces: "Ha Noi" is "Hanoi"."""
    parts = fold(words).split()
    for length in range(min(4, len(parts)), 0, -1):
        for start in range(len(parts) - length + 1):
            yield "".join(parts[start : start + length])


def _vietnamese_in(words: str) -> Iterator[str]:
    """The runs that are part of a Vietnamese phrase, and so no town abroad: Văn Miếu is not in Van."""
    for piece in re.split(r"[,(/]", words):
        for is_vietnamese, run in groupby(fold(piece).split(), key=lambda word: bool(_SYLLABLE.fullmatch(word))):
            phrase = " ".join(run) if is_vietnamese else ""
            may_be_a_name = None if _ONLY_VIETNAMESE.search(piece) else _key(phrase)  # as Hong Kong is
            yield from (name for name in _names_in(phrase) if name != may_be_a_name)


def _key(name: str) -> str:
    return name.lower() if name.isascii() and name.isalpha() else fold(name).replace(" ", "")


def _town(words: str, names: list[str]) -> City | None:
    pieces = [_key(piece) for piece in re.split(r"[,(/]", words)]

    def least_people(name: str) -> int:
        at_edge = any(piece.startswith(name) or piece.endswith(name) for piece in pieces)
        return 0 if name in pieces else WELL_KNOWN if at_edge else FAMOUS

    vietnamese = set(_vietnamese_in(words))
    towns = [
        town
        for name in names
        for town in _towns().get(name, ())
        if town.population >= least_people(name) and (town.country == "VN" or name not in vietnamese)
    ]
    regions = set(re.findall(r", ([A-Z]{2})\b", words))
    towns = [town for town in towns if regions & {town.country, town.region}] or towns
    largest = max(towns, key=lambda town: town.population, default=None)
    if largest is None:
        return None
    rivals = (town for town in towns if town.time_zone != largest.time_zone)
    return None if any(town.population * CLEARLY_LARGER > largest.population for town in rivals) else largest


def _airport_of(town: City, words: str) -> Place | None:
    """The one airport near the town whose own name is among the words."""
    centre, said = Coordinates(town.lat, town.lng), set(fold(words).split())
    said -= {"airport", "international", *fold(town.name).split()}
    near = (_place_of(each) for each in _airports().values() if each["country"] == town.country)
    named = [p for p in near if p.location and p.location.km_to(centre) < 60 and said & set(fold(p.name).split())]
    return named[0] if len(named) == 1 else None


def _place_of(airport: Any) -> Place:
    zone = VIETNAM if airport["country"] == "VN" else airport["tz"] or None
    return Place(airport["name"], Coordinates(airport["lat"], airport["lon"]), zone)


@cache
def _our_airports() -> dict[str, Place]:
    entries = data.table("transport")["airports"]
    return {each["code"]: Place(each["vi"], Coordinates(*each["location"]), VIETNAM) for each in entries}


@cache
def _our_names() -> dict[str, dict[BookingKind, Place | None]]:
    extra = data.table("vocabulary/bookings_places")
    names: dict[str, dict[BookingKind, Place | None]] = defaultdict(dict)
    for code, airport in _our_airports().items():
        for name in (_GENERIC.sub("", airport.name), *extra["airports"].get(code, ())):
            names[_key(name)][BookingKind.FLIGHT] = airport
    for station in (station for line in data.table("transport")["railways"] for station in line):
        place = Place(station["vi"], Coordinates(*station["location"]), VIETNAM)
        names[_key(_GENERIC.sub("", place.name))][BookingKind.TRAIN] = place
    for name in extra["towns"]["names"]:
        names[_key(name)][BookingKind.OTHER] = None
    return dict(names)


@cache
def _airports() -> dict[str, Any]:
    return airportsdata.load("IATA")


@cache
def _towns() -> dict[str, list[City]]:
    towns = defaultdict(list)
    for town in read_cities():
        others = town.other_names if town.population >= FAMOUS else []
        spellings = {name.lower().replace(" ", "") for name in others if name.isascii() and name.istitle() and name[3:]}
        for name in {_key(town.name), *spellings}:
            towns[name].append(town)
    return towns
