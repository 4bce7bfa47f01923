"""The calls that the corpus makes. They are all GraphQL, so any version of the server can answer them."""

from dataclasses import dataclass
from typing import Any

from benchmarks.load.servers import Server

Json = dict[str, Any]

GATEWAYS = "gateways { kind code name location { lat lng } }"
TRIP = f"""trip {{ id itinerary {{
  version notices {{ code }} leftOut {{ site {{ id }} }}
  request {{ destinations {{ name location {{ lat lng }} {GATEWAYS} }} }}
  days {{ number date end {{ lat lng }} stops {{
    __typename key name startsAt endsAt location {{ lat lng }}
    ... on Visit {{ score {{ total }} site {{ id prominence indoorScore }} }}
    ... on Meal {{ kind restaurant {{ id }} }}
  }} }}
}} }}"""


class Refused(Exception):
    """The server declined, and said why."""


class InternalError(Exception):
    """The reply had GraphQL errors."""


@dataclass(frozen=True)
class Client:
    server: Server
    token: str

    async def mutate(self, name: str, fields: str, /, **input: Any) -> Json:
        query = f"""mutation($input: {name[0].upper()}{name[1:]}Input!) {{
            {name}(input: $input) {{ {fields} errors {{ code message }} }} }}"""
        body, headers = {"query": query, "variables": {"input": input}}, {"Authorization": f"Bearer {self.token}"}
        reply = (await self.server.http.post(self.server.url, json=body, headers=headers)).json()
        if reply.get("errors"):
            raise InternalError(f"{name}: {reply['errors'][0]['message']}")
        payload: Json = reply["data"][name]
        if payload["errors"]:
            raise Refused("{code}: {message}".format(**payload["errors"][0]))
        return payload

    async def save(self, name: str, /, **input: Any) -> "Trip":
        """Calls a mutation that returns a trip."""
        trip = (await self.mutate(name, TRIP, **input))["trip"]
        return Trip(self, trip["id"], trip["itinerary"])


@dataclass(frozen=True)
class Trip:
    """One version of a saved trip. Each change returns the next."""

    client: Client
    id: str
    itinerary: Json

    @property
    def days(self) -> list[Json]:
        return list(self.itinerary["days"])

    @property
    def destinations(self) -> list[Json]:
        return list(self.itinerary["request"]["destinations"])

    async def edit(self, *edits: Json) -> "Trip":
        version = self.itinerary["version"]
        return await self.client.save("editItinerary", tripId=self.id, baseVersion=version, edits=edits)

    async def replan(self, mode: str, **input: Any) -> "Trip":
        payload = await self.client.mutate("proposeReplan", "proposal { id }", tripId=self.id, mode=mode, **input)
        return await self.client.save("applyProposal", proposalId=payload["proposal"]["id"])

    async def book(self, kind: str, title: str, **input: Any) -> "Trip":
        added = await self.client.mutate(
            "addBooking", "booking { id }", tripId=self.id, kind=kind, title=title, **input
        )
        fields = "proposal { id } notices { code message }"
        payload = await self.client.mutate("confirmBooking", fields, bookingId=added["booking"]["id"])
        if not payload["proposal"]:
            raise Refused("; ".join("{code}: {message}".format(**notice) for notice in payload["notices"]))
        return await self.client.save("applyProposal", proposalId=payload["proposal"]["id"])
