"""The heaviest loads that we know one caller can bring, on the largest trips that the limits allow."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from benchmarks.load.operations import ITINERARY, SITES, Operation, plans
from benchmarks.load.servers import Server

START = date(datetime.now(UTC).year + 1, 3, 1)
VERSIONS = 30


@dataclass(frozen=True)
class Load:
    """Its requests are sent round and round, on each connection as soon as the last one is answered."""

    requests: list[Operation | str]  # a string is a path to GET
    connections: int = 32
    subscriptions: tuple[Operation, ...] = ()
    address: str = "127.0.0.2"  # the other caller is at 127.0.0.1


@dataclass(frozen=True)
class Hoard:
    """What the heavy caller owns."""

    token: str
    month: str  # the IDs of a planned trip of 30 days, of one that was stretched to 300, and of one with 3,000 stops
    year: str
    crowded: str
    conversation: str


async def hoard(server: Server, versions: int) -> Hoard:
    token = await server.new_guest()

    async def change(name: str, fields: str = "trip { id }", **input: Any) -> Any:
        return await server.ask(_mutation(name, fields, token, **input))

    month, year = [(await server.ask(plans(1, 30, token, ["Việt Nam"])[0]))["trip"]["id"] for _ in range(2)]
    await change("editItinerary", tripId=year, baseVersion=1, edits=[_dates(0, 300)])
    for trip, version in ((month, 1), (year, 2)):
        for base in range(version, max(versions, 2)):
            await change("restoreItinerary", tripId=trip, version=version, baseVersion=base)
    dates = _dates(0, 2 * versions)["setDates"]
    crowded = (await change("createTrip", title="Crowded", **dates))["trip"]["id"]
    for base in range(versions):
        stops = [_stop(START + timedelta(2 * base + day), number) for day in (0, 1) for number in range(50)]
        await change("editItinerary", tripId=crowded, baseVersion=base + 1, edits=stops)
    conversation = (await change("startConversation", "conversation { id }", tripId=month))["conversation"]["id"]
    return Hoard(token, month, year, crowded, conversation)


async def known_loads(server: Server, own: Hoard) -> dict[str, Load]:
    token = own.token

    def read(trip: str, fields: str) -> Operation:
        return Operation(f'{{ trip(id: "{trip}") {{ {fields} }} }}', token=token)

    async def previews(trip: str, aliases: int, edits: list[Any]) -> Operation:
        version = (await server.ask(read(trip, "itinerary { version }")))["itinerary"]["version"]
        fields = " ".join(f"a{n}: previewEdits(input: $input) {{ errors {{ code }} }}" for n in range(aliases))
        input = {"tripId": trip, "baseVersion": version, "edits": edits}
        return Operation(f"query ($input: EditItineraryInput!) {{ {fields} }}", {"input": input}, token)

    pdf = (await server.ask(read(own.year, "exportUrl(format: PDF)")))["exportUrl"]
    watch = Operation(f'subscription {{ tripUpdated(tripId: "{own.month}") {{ {ITINERARY} }} }}', token=token)
    strangers: list[Operation | str] = [
        Operation(SITES, {"filter": {"search": f"chùa {n}"}}, f"made-up-{n}") for n in range(500)
    ]
    return {
        "50,000 edits in a variable": Load([await previews(own.month, 30, [{"lockStop": "a"}] * 50_000)]),
        "30 aliases of 990 edits": Load([await previews(own.month, 30, [{"lockStop": "a"}] * 990)]),
        "eight aliases of ten `setDates`": Load([await previews(own.month, 8, [_dates(n, 30) for n in range(10)])]),
        "30-day plans": Load([*plans(10, 30, token, ["Việt Nam"])], 64),
        "the same, from the same address": Load([*plans(10, 30, token, ["Việt Nam"])], 64, address="127.0.0.1"),
        "30 summaries of a 300-day trip": Load([read(own.year, "itineraries(first: 30) { nodes { summary } }")]),
        "30 versions of a 30-day trip, whole": Load(
            [read(own.month, f"itineraries(first: 30) {{ nodes {ITINERARY.removeprefix(chr(10) + 'itinerary')} }}")]
        ),
        "copies of the 300-day trip": Load([_mutation("copyTrip", "trip { id }", token, tripId=own.year)]),
        "its PDF": Load([pdf.removeprefix(server.url.removesuffix("/graphql"))]),
        "long queries, each new": Load([Operation(f"{{ viewer {{ {'id ' * (9000 + n)} }} }}") for n in range(20)]),
        "small reads on 500 connections": Load([Operation(SITES, {"filter": None}, token)], 500),
        "searches with 500 made-up tokens": Load(strangers, 200),
        "renames heard by 400 subscriptions": Load(
            [_mutation("renameTrip", "trip { id }", token, tripId=own.month, title=title) for title in "AB"],
            4,
            (watch,) * 400,
        ),
    }


def _dates(shift: int, days: int) -> dict[str, Any]:
    start = START + timedelta(shift)
    return {"setDates": {"startDate": f"{start}", "endDate": f"{start + timedelta(days - 1)}"}}


def _stop(on: date, number: int) -> dict[str, Any]:
    hour = f"{on}T{6 + number // 4:02}:"
    start, end = (f"{hour}{15 * (number % 4) + minutes:02}" for minutes in (0, 5))
    return {"addCustomStop": {"name": "Stop", "startsAt": start, "endsAt": end, "location": {"lat": 16, "lng": 107}}}


def _mutation(name: str, fields: str, token: str, **input: Any) -> Operation:
    declared = f"$input: {name[0].upper()}{name[1:]}Input!"
    query = f"mutation ({declared}) {{ {name}(input: $input) {{ {fields} errors {{ message }} }} }}"
    return Operation(query, {"input": input}, token)
