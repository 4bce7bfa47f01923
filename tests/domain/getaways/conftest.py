"""The use cases over the bundled catalog, with real HTTP stand-ins for the search and the model."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

import httpx
import pytest

from adapters.outside.retries import RetryPolicy
from adapters.search import engines
from adapters.search.client import RetryingSearch
from adapters.search.gazetteer import WorldTowns
from domain.getaways.getaways import Getaways
from domain.getaways.web.reader import Web
from domain.getaways.wishes import WishFields
from domain.i18n import Language
from domain.money import Money
from domain.planner.planner import Planner
from domain.retrieval.retriever import Retriever
from domain.weather.forecasts import Forecasts
from tests.stand_in_model import Reply, StandInModel, says
from tests.stand_ins.search import Searxng

SATURDAY = date(2031, 4, 26)


class NothingKept:
    async def fresh(self, kind, key):
        return None

    async def put(self, result, key):
        pass


def money(amount, currency="VND"):
    return Money(Decimal(amount), currency)


def names(listing):
    return [getaway.candidate.place.name.vi for getaway in listing.getaways]


@dataclass
class Traveller:
    getaways: Getaways
    search: Searxng = field(default_factory=Searxng)
    answers: dict = field(default_factory=dict)  # the model's, by words of its task; a list gives one for each call
    prompts: list[str] = field(default_factory=list)

    async def list(self, origin, **fields):
        fields = {"start_date": SATURDAY, "language": Language.EN} | fields
        return await self.getaways.recommend(WishFields(origin=origin, **fields))

    async def plan(self, origin, name, **fields):
        listing = await self.list(origin, **{"count": 20} | fields)
        return (await self.getaways.preview(listing.entry(names(listing).index(name)))).plan

    def reply(self, request):
        self.prompts.append(prompt := request["messages"][-1]["content"])
        answer = next((answer for words, answer in self.answers.items() if words in prompt), None)
        answer = (answer.pop(0) if len(answer) > 1 else answer[0]) if isinstance(answer, list) else answer
        return answer if isinstance(answer, Reply) else says(answer or {"places": [], "hotels": [], "names": []})


@pytest.fixture(scope="session")
def library(bundled_catalog):
    return Retriever(bundled_catalog, None, None, None)


@pytest.fixture
def traveller_with(bundled_catalog, library):
    def make(weather=None, web=None):
        planner = Planner(bundled_catalog, weather or Forecasts())
        return Traveller(Getaways(planner, library, WorldTowns(), NothingKept(), web))

    return make


@pytest.fixture
def offline(traveller_with):
    return traveller_with()


@pytest.fixture
async def online(traveller_with, stand_in):
    search, model = Searxng(), StandInModel(lambda request: traveller.reply(request))
    async with httpx.AsyncClient(trust_env=False) as client:
        retrying = RetryingSearch(
            "SearXNG", engines.Searxng(client, stand_in(search)), RetryPolicy(seconds=25, backoff_seconds=0)
        )
        traveller = traveller_with(web=Web(retrying, model.client(stand_in(model))))
        traveller.search = search
        yield traveller
