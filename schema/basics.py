"""The small types that every subject uses."""

import math
from datetime import date, time
from decimal import Decimal
from typing import Annotated, Self

import strawberry
from strawberry.scalars import JSON

from domain import errors, geo, i18n, money

Language = i18n.Language
strawberry.enum(Language, description="Vietnamese or English.")
ErrorCode = errors.ErrorCode
strawberry.enum(ErrorCode, description="The kind of a mistake, for a program to act on.")
ErrorLanguage = Annotated[Language | None, strawberry.argument(description="English by default.")]


@strawberry.interface(description="Anything that `node` can fetch by its ID.")
class Node:
    id: strawberry.ID = strawberry.field(description="Globally unique, with a prefix for the type.")


@strawberry.type(description="A mistake that the caller can mend. Nothing was saved.")
class UserError:
    code: ErrorCode = strawberry.field(description="The kind of mistake.")
    field: list[str] | None = strawberry.field(description="The path to the input at fault, from the argument's name.")
    refusal: strawberry.Private[errors.Refusal]

    @strawberry.field(description="What is wrong and how to mend it, in words for a traveller.")
    def message(self, language: ErrorLanguage = None) -> str:
        return self.refusal.worded(language or Language.EN)

    @strawberry.field(description="A stable name that is finer than `code`, such as `unknown_destination`.")
    def reason(self) -> str:
        return self.refusal.reason

    @strawberry.field(description="The values in the message, by name, for a wording of your own. Always an object.")
    def params(self, language: ErrorLanguage = None) -> JSON:
        return JSON(params_of(self.refusal, language or Language.EN))

    @classmethod
    def all_of(cls, refusal: errors.Refusal, *parents: str) -> list[Self]:
        return [cls(code=each.code, field=[*parents, *each.field] or None, refusal=each) for each in refusal.all]


def params_of(refusal: errors.Refusal, language: i18n.Language) -> dict[str, object]:
    """As JSON, with dates, times and money in the form that the rest of the API gives them."""

    def plain(value: object) -> object:
        match value:
            case i18n.Text():
                return value.of(language)
            case date() | time():
                return value.isoformat()
            case money.Money():
                return {"amount": f"{value.amount:f}", "currency": value.currency}
            case list() | tuple():
                return [plain(item) for item in value]
            case float() if not math.isfinite(value):
                return None
        return value

    return {name: plain(value) for name, value in refusal.params.items()}


@strawberry.type(description="Something that the traveller should know: a fallback, a guess or a wish not met.")
class Notice:
    code: str = strawberry.field(description="A stable name for the kind of notice, such as `HOURS_ASSUMED`.")
    message: str = strawberry.field(description="The notice, in the traveller's language.")
    day: int | None = strawberry.field(description="The day that it is about, from 1. Null if it is about no one day.")
    stop_key: strawberry.ID | None = strawberry.field(description="The `key` of the stop that it is about, if any.")

    @classmethod
    def of(cls, notice: i18n.Notice) -> Self:
        stop_key = strawberry.ID(notice.stop_key) if notice.stop_key else None
        return cls(code=notice.code, message=notice.message, day=notice.day, stop_key=stop_key)


@strawberry.type(description="A position in WGS 84.")
class Coordinates:
    lat: float = strawberry.field(description="Degrees north.")
    lng: float = strawberry.field(description="Degrees east.")

    @classmethod
    def of(cls, location: geo.Coordinates) -> Self:
        return cls(lat=location.lat, lng=location.lng)


@strawberry.input(description="A position in WGS 84.")
class CoordinatesInput:
    lat: float = strawberry.field(description="Degrees north, from -90 to 90.")
    lng: float = strawberry.field(description="Degrees east, from -180 to 180.")

    def value(self) -> geo.Coordinates:
        return geo.Coordinates(self.lat, self.lng)


@strawberry.type(description="A named place: a town, a hotel, a pier or a train.")
class Place:
    name: str = strawberry.field(description="What the place is called.")
    location: Coordinates | None = strawberry.field(description="Null when unknown, or on the move.")
    time_zone: str | None = strawberry.field(description="Its IANA time zone.")

    @classmethod
    def of(cls, place: geo.Place) -> Self:
        location = Coordinates.of(place.location) if place.location else None
        return cls(name=place.name, location=location, time_zone=place.time_zone)


@strawberry.type(description="An exact amount of one currency.")
class Money:
    amount: Decimal = strawberry.field(description="The amount, as a decimal string.")
    currency: str = strawberry.field(description="The ISO 4217 code, such as `VND`.")

    @classmethod
    def of(cls, value: money.Money) -> Self:
        return cls(amount=value.amount, currency=value.currency)


@strawberry.input(description="An exact amount of one currency.")
class MoneyInput:
    amount: Decimal = strawberry.field(description="The amount, as a decimal string or a number.")
    currency: str = strawberry.field(description="The ISO 4217 code, such as `VND`.")

    def value(self) -> money.Money:
        return money.Money(self.amount, self.currency.strip().upper())
