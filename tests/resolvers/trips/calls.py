"""The calls that these tests make again and again."""

from contextlib import contextmanager

from sqlalchemy import event, text

from domain.trips.identity import identify
from domain.trips.model import Cause, Role
from domain.trips.versions import NewVersion, add_trip, add_version, change_trip
from tests.plans_by_hand import day_of, plan_of, stop

DATES = {"startDate": "2031-03-04", "endDate": "2031-03-06"}


async def mutate(api, token, name, fields="trip { id title role revision itinerary { version } }", /, **input):
    query = f"""mutation($input: {name[0].upper()}{name[1:]}Input!) {{
        {name}(input: $input) {{ {fields} errors {{ code field message }} }} }}"""
    return (await api(query, token, input=input))[name]


def refusal(payload):
    """The one error's code and its path after `input`. Nothing else may have come with it."""
    [error] = payload["errors"]
    assert [value for name, value in payload.items() if name != "errors" and value is not None] == []
    assert error["field"][0] == "input"
    return error["code"], *error["field"][1:]


def error_code(reply):
    [error] = reply["errors"]
    return error["extensions"]["code"]


async def guest(api):
    return (await api("mutation { createGuest { accessToken } }"))["createGuest"]["accessToken"]


async def read(api, token, trip_id, fields):
    return (await api(f"query($id: ID!) {{ trip(id: $id) {{ {fields} }} }}", token, id=trip_id))["trip"]


async def my_trips(api, token):
    return (await api("{ viewer { trips { nodes { id role } } } }", token))["viewer"]["trips"]["nodes"]


async def empty_trip(api, token):
    return (await mutate(api, token, "createTrip", title="Huế", **DATES))["trip"]["id"]


async def share(api, token, trip_id, role="VIEWER", **input):
    return await mutate(api, token, "shareTrip", "shareId token url", tripId=trip_id, role=role, **input)


async def restore(api, token, trip_id, base_version, version=1, **input):
    return await mutate(
        api, token, "restoreItinerary", tripId=trip_id, version=version, baseVersion=base_version, **input
    )


async def rename(api, token, trip_id, title):
    return await mutate(api, token, "renameTrip", tripId=trip_id, title=title)


async def caller_of(api, token):
    return await identify(api.services.trips.uow, api.services.trips.identity_provider, token)


async def saved_trip(api, token, *plans):
    """A trip with these plans as its versions."""
    first, *later = plans or [plan_of(day_of(stop("citadel", 8)))]
    uow, caller = api.services.trips.uow, await caller_of(api, token)
    async with uow.transaction() as repos:
        trip = await add_trip(repos, caller, first.title, NewVersion(first, Cause.PLANNED), None)
    for plan in later:

        async def save(repos, trip, plan=plan):
            return await add_version(repos, caller, trip, trip.version, NewVersion(plan, Cause.PLANNED))

        await change_trip(uow, caller, trip.id, Role.EDITOR, save)
    return trip.id


async def sql(database, statement):
    async with database.engine.begin() as connection:
        result = await connection.execute(text(statement))
        return result.scalar() if result.returns_rows else None


@contextmanager
def statements_on(database):
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(database.engine.sync_engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        event.remove(database.engine.sync_engine, "before_cursor_execute", note)
