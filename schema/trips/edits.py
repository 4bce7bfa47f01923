"""The edits that `editItinerary`, `previewEdits` and `proposeEdits` take."""

from datetime import date, datetime

import strawberry

from domain.itinerary.edits import model
from schema.basics import CoordinatesInput
from schema.catalog.enums import MealKind

STOP_KEY = "The stop's `key`."
DAY = "The day's `number`, from 1."
POSITION = "Counts from 0 over all of the day's other stops. By default, where it fits best."
LOCAL_TIME = "Without a UTC offset, it is read by the clock of the stop's place."


@strawberry.input(description="A visit to add. Without a day or position, it goes where it fits best.")
class AddVisitInput:
    site_id: strawberry.ID = strawberry.field(description="Any site of the catalog.")
    day: int | None = strawberry.field(default=None, description=DAY)
    position: int | None = strawberry.field(default=None, description=f"{POSITION} It needs a `day`.")

    def value(self) -> model.Edit:
        return model.AddVisit(self.site_id, self.day, self.position)


@strawberry.input(description="A meal to add, where it fits best in its day.")
class AddMealInput:
    day: int = strawberry.field(description=DAY)
    kind: MealKind = strawberry.field(description="Which meal it is.")
    restaurant_id: strawberry.ID | None = strawberry.field(default=None, description="By default, the time is kept.")

    def value(self) -> model.Edit:
        return model.AddMeal(self.day, self.kind, self.restaurant_id)


@strawberry.input(description="A stop of your own. It keeps its time, and stops that it interrupts follow it.")
class AddCustomStopInput:
    name: str = strawberry.field(description="200 characters at most.")
    starts_at: datetime = strawberry.field(description=f"On one of the trip's dates. {LOCAL_TIME}")
    ends_at: datetime = strawberry.field(description="After it starts; it may be on a later day.")
    location: CoordinatesInput | None = strawberry.field(default=None, description="Gives it legs and a time zone.")
    note: str | None = strawberry.field(default=None, description="2,000 characters at most.")

    def value(self) -> model.Edit:
        location = self.location.value() if self.location else None
        return model.AddCustomStop(self.name, self.starts_at, self.ends_at, location, self.note)


@strawberry.input(description="Changes to a stop of your own. What you leave out stays as it is.")
class UpdateCustomStopInput:
    stop_key: strawberry.ID = strawberry.field(description=STOP_KEY)
    name: str | None = strawberry.field(default=None, description="200 characters at most.")
    starts_at: datetime | None = strawberry.field(default=None, description=f"Alone, it keeps the length. {LOCAL_TIME}")
    ends_at: datetime | None = strawberry.field(default=None, description="After it starts.")
    location: strawberry.Maybe[CoordinatesInput | None] = strawberry.field(description="Null clears it.")
    note: strawberry.Maybe[str | None] = strawberry.field(description="Null or blank clears it.")

    def value(self) -> model.Edit:
        location = self.location.value.value() if self.location and self.location.value else None
        note = (self.note.value or "") if self.note else None
        clears_location = bool(self.location) and not location
        return model.UpdateCustomStop(
            self.stop_key, self.name, self.starts_at, self.ends_at, location, note, clears_location
        )


@strawberry.input(description="A stop to move to another day, position or time.")
class MoveStopInput:
    stop_key: strawberry.ID = strawberry.field(description=STOP_KEY)
    day: int = strawberry.field(description=DAY)
    position: int | None = strawberry.field(default=None, description=POSITION)
    starts_at: datetime | None = strawberry.field(default=None, description=f"A time on that day. {LOCAL_TIME}")

    def value(self) -> model.Edit:
        return model.MoveStop(self.stop_key, self.day, self.position, self.starts_at)


@strawberry.input(description="A stop's new length. It starts as before, and what follows is retimed.")
class SetDurationInput:
    stop_key: strawberry.ID = strawberry.field(description=STOP_KEY)
    minutes: int = strawberry.field(description="From 5 to 1,440.")

    def value(self) -> model.Edit:
        return model.SetDuration(self.stop_key, self.minutes)


@strawberry.input(description="Where a meal is eaten.")
class SetRestaurantInput:
    stop_key: strawberry.ID = strawberry.field(description="The meal's `key`.")
    restaurant_id: strawberry.ID | None = strawberry.field(default=None, description="Null keeps only the time.")

    def value(self) -> model.Edit:
        return model.SetRestaurant(self.stop_key, self.restaurant_id)


@strawberry.input(
    description="The trip's new dates. If they lie within the old ones or take them in, each day keeps its date; "
    "otherwise day 1 moves to the new start. Locked stops always keep theirs."
)
class SetDatesInput:
    start_date: date = strawberry.field(description="The first day.")
    end_date: date | None = strawberry.field(default=None, description="By default, the trip keeps its length.")

    def value(self) -> model.Edit:
        return model.SetDates(self.start_date, self.end_date)


@strawberry.input(one_of=True, description="One edit. Give exactly one field.")
class EditInput:
    add_visit: strawberry.Maybe[AddVisitInput] = strawberry.field(description="Adds a visit to a site.")
    add_meal: strawberry.Maybe[AddMealInput] = strawberry.field(description="Adds a meal.")
    add_custom_stop: strawberry.Maybe[AddCustomStopInput] = strawberry.field(description="Adds a stop of your own.")
    update_custom_stop: strawberry.Maybe[UpdateCustomStopInput] = strawberry.field(description="Changes such a stop.")
    move_stop: strawberry.Maybe[MoveStopInput] = strawberry.field(description="Moves a stop.")
    set_duration: strawberry.Maybe[SetDurationInput] = strawberry.field(description="Changes a stop's length.")
    set_restaurant: strawberry.Maybe[SetRestaurantInput] = strawberry.field(description="Changes a meal's place.")
    set_dates: strawberry.Maybe[SetDatesInput] = strawberry.field(description="Moves, shortens or lengthens the trip.")
    remove_stop: strawberry.Maybe[strawberry.ID] = strawberry.field(description="Removes the stop with this `key`.")
    lock_stop: strawberry.Maybe[strawberry.ID] = strawberry.field(description="Locks the stop with this `key`.")
    unlock_stop: strawberry.Maybe[strawberry.ID] = strawberry.field(description="Unlocks the stop with this `key`.")

    def value(self) -> model.Edit:
        if self.remove_stop:
            return model.RemoveStop(self.remove_stop.value)
        if self.lock_stop:
            return model.LockStop(self.lock_stop.value)
        if self.unlock_stop:
            return model.UnlockStop(self.unlock_stop.value)
        given = self.add_visit or self.add_meal or self.add_custom_stop or self.update_custom_stop or self.move_stop
        other = given or self.set_duration or self.set_restaurant or self.set_dates
        assert other  # GraphQL has checked that there is one
        return other.value.value()
