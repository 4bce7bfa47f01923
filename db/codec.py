"""Dataclasses as stored JSON documents and as fingerprints, under the names that `db.shapes` gives them."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from sqlalchemy import Enum

from db.shapes import DATACLASSES, ENUMS
from db.upgrades import UPGRADES
from domain.errors import LotrinhError

# A new field with a default needs no new format. Any other change does, and `decode` must go on reading the old ones.
FORMAT = 1

T = TypeVar("T")


class UnreadableDocument(LotrinhError):
    """Reading on would misread stored data, or lose a part of it."""


def encode(value: object, *, zone_names: bool = True) -> dict[str, Any]:
    """Without `zone_names`, a time keeps only its offset from UTC."""
    return {"format": FORMAT, **(_converter if zone_names else _plain_converter).unstructure(value)}


def decode(kind: type[T], document: Mapping[str, Any]) -> T:
    body = dict(document)
    if (format := body.pop("format", 1)) > FORMAT:
        raise UnreadableDocument(f"This was saved in format {format} by a newer Lotrinh. Upgrade this server.")
    try:
        return _converter.structure(body, kind)
    except cattrs.ForbiddenExtraKeysError as error:
        problem = f"A stored {_name(error.cl)} has unknown keys: {', '.join(sorted(error.extra_fields))}"
        raise UnreadableDocument(f"{problem}. If a newer Lotrinh saved it, upgrade this server.") from None
    except (KeyError, TypeError, ValueError) as error:
        problem = f"A stored document has a missing key or an unknown value: {error}"
        raise UnreadableDocument(f"{problem}. If a newer Lotrinh saved it, upgrade this server.") from error


def as_plain_json(value: object) -> Any:
    """For other programs: the stored keys, with no format number, and times as RFC 3339 has them."""
    return _plain_converter.unstructure(value)


def fingerprint(*values: object, ascii_only: bool = True) -> bytes:
    """The SHA-256 of the values' `repr`, as it would read if every class and field still had its stored name."""
    text = _canonical(values)
    return hashlib.sha256(text.encode("ascii" if ascii_only else "utf-8", "backslashreplace")).digest()


def enum_column(enum: type[StrEnum]) -> Enum:
    """Holds a member's value in capitals, as plain text, so a new member needs no migration."""
    return Enum(enum, native_enum=False, length=32, values_callable=lambda members: [m.upper() for m in members])


class _Key(NamedTuple):
    stored: str
    field: Field[Any]
    is_added: bool


def _keys(kind: type, shape: str) -> list[_Key]:
    """Fails unless the shape names each field of the dataclass once."""
    words = shape.split()[1:]
    names = [word.removeprefix("+").rpartition("=")[2] for word in words]
    own = {field.name: field for field in fields(kind)}
    if sorted(names) != sorted(own):
        differing = ", ".join(sorted(own.keys() ^ set(names)))
        raise TypeError(f"{kind.__name__} and its entry in db/shapes.py differ in these fields: {differing}.")
    keys = [
        _Key(word.removeprefix("+").partition("=")[0], own[name], word.startswith("+"))
        for word, name in zip(words, names, strict=True)
    ]
    if required := [key.field.name for key in keys if key.is_added and _default(key.field) is MISSING]:
        raise TypeError(f"{kind.__name__}.{required[0]} needs a default, since older documents lack it.")
    return keys


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _keys_of(kind: type) -> list[_Key]:
    if kind not in _KEYS:
        raise TypeError(f"{kind.__name__} is stored, so it needs an entry in db/shapes.py.")
    return _KEYS[kind]


def _name(kind: type) -> str:
    return (ENUMS[kind] if issubclass(kind, StrEnum) else DATACLASSES[kind]).partition(":")[0]


def _canonical(value: object) -> str:
    if isinstance(value, StrEnum):
        return f"<{_name(type(value))}.{value.upper()}: {value.value!r}>"
    if isinstance(value, list):
        return f"[{', '.join(map(_canonical, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_canonical, value))}{',' if len(value) == 1 else ''})"
    if value is None or isinstance(value, str | int | float | Decimal | date | time):
        return repr(value)
    held = [(key, getattr(value, key.field.name)) for key in _keys_of(type(value))]
    said = [f"{key.stored}={_canonical(it)}" for key, it in held if not (key.is_added and it == _default(key.field))]
    return f"{_name(type(value))}({', '.join(said)})"


def _with_zone_name(moment: datetime) -> str:
    """RFC 9557: the instant, then its place's zone, as in 2030-03-04T08:00:00+07:00[Asia/Ho_Chi_Minh]."""
    zone = f"[{moment.tzinfo.key}]" if isinstance(moment.tzinfo, ZoneInfo) else ""
    return moment.isoformat() + zone


def _read_moment(text: str, _: type) -> datetime:
    instant, _bracket, zone = text.removesuffix("]").partition("[")
    moment = datetime.fromisoformat(instant)
    return moment.astimezone(ZoneInfo(zone)) if zone else moment


def _make_converter(write_moment: Callable[[datetime], str]) -> cattrs.Converter:
    converter = cattrs.Converter(detailed_validation=False, forbid_extra_keys=True)

    def renames(kind: type) -> dict[str, Any]:
        return {key.field.name: override(rename=key.stored) for key in _keys_of(kind) if key.stored != key.field.name}

    def reader(kind: type) -> Callable[[Any, Any], Any]:
        read: Callable[[Any, Any], Any] = make_dict_structure_fn(kind, converter, **renames(kind))
        upgrade = UPGRADES.get(kind)
        return (lambda document, _: read(upgrade(document), kind)) if upgrade else read

    converter.register_structure_hook_factory(is_dataclass, reader)
    converter.register_unstructure_hook_factory(
        is_dataclass, lambda kind: make_dict_unstructure_fn(kind, converter, **renames(kind))
    )
    converter.register_unstructure_hook(datetime, write_moment)
    converter.register_structure_hook(datetime, _read_moment)
    converter.register_unstructure_hook(date, date.isoformat)
    converter.register_structure_hook(date, lambda text, _: date.fromisoformat(text))
    converter.register_unstructure_hook(time, time.isoformat)
    converter.register_structure_hook(time, lambda text, _: time.fromisoformat(text))
    converter.register_unstructure_hook(Decimal, str)
    converter.register_structure_hook(Decimal, lambda text, _: Decimal(text))
    return converter


def compile_codec(kind: type) -> None:
    """The converter compiles its functions at first use, which should not be in someone's request."""
    _converter.get_unstructure_hook(kind)
    _converter.get_structure_hook(kind)


def _check_values(enum: type[StrEnum], shape: str) -> None:
    if lost := set(shape.split()[1:]) - set(enum):
        raise TypeError(f"{enum.__name__} has lost values that stored data holds: {', '.join(sorted(lost))}.")


for _enum, _shape in ENUMS.items():
    _check_values(_enum, _shape)
_KEYS = {kind: _keys(kind, shape) for kind, shape in DATACLASSES.items()}
_converter = _make_converter(_with_zone_name)
_plain_converter = _make_converter(lambda moment: moment.isoformat().replace("+00:00", "Z"))
_plain_converter.register_unstructure_hook(float, float)  # 1 is printed as 1.0
