import json
from decimal import Decimal
from types import SimpleNamespace

import pytest
import strawberry
from strawberry.dataloader import DataLoader

from domain.i18n import Language
from resolvers.executor import QuickExecutor
from resolvers.guards.executor import MeteredExecutor
from resolvers.guards.meter import Meter


@strawberry.type
class Thing:
    count: int
    price: Decimal | None = None
    language: Language | None = None

    @strawberry.field
    def greeting(self, name: str = "you") -> str:
        return f"Hello, {name}"

    @strawberry.field
    def half(self) -> float | None:
        return 1 / self.count

    @strawberry.field
    def place(self, info: strawberry.Info) -> str:
        return str(info.path.as_list())

    @strawberry.field
    async def later(self) -> bool:
        return True


@strawberry.interface
class Holder:
    count: int

    @strawberry.field
    async def thing(self, info: strawberry.Info) -> Thing | None:
        return await info.context.things.load(self.count)


@strawberry.type
class Bag(Holder):
    @strawberry.field
    async def inner(self, info: strawberry.Info) -> "Bag":
        return Bag(count=(await info.context.things.load(self.count)).count + 10)


@strawberry.type
class Tin(Holder):
    is_shut: bool = True


@strawberry.type
class Shelf:
    holders: list[Holder]


@strawberry.type
class Box:
    things: list[Thing]
    loose: list[Thing | None]
    lid: Thing | None = None


@strawberry.type
class Query:
    @strawberry.field
    def shelves(self, counts: list[list[int]]) -> list[Shelf | None]:
        return [Shelf(holders=[(Tin if n % 2 else Bag)(count=n) for n in each]) for each in counts]

    @strawberry.field
    def boxes(self) -> list[Box | None]:
        counts = ([1, 2], [], [1, None], [0], [1] * 150 + [None])
        contents = [[Thing(count=count) for count in each] for each in counts]
        return [Box(things=things[:2], loose=[*things, None], lid=next(iter(things), None)) for things in contents]

    @strawberry.field
    def things(self) -> list[Thing | None]:
        return [Thing(count=2, price=Decimal("1.50"), language=Language.EN), *(Thing(count=n) for n in (0, None, "x"))]


async def test_it_answers_and_fails_just_as_the_stock_executor_does():
    query = '{ things { __typename count price language greeting named: greeting(name: "An") half place later } }'
    stock = await strawberry.Schema(Query).execute(query)
    quick = await strawberry.Schema(Query, execution_context_class=QuickExecutor).execute(query)

    assert quick.data == stock.data
    assert [error.formatted for error in quick.errors] == [error.formatted for error in stock.errors]
    assert [error.path for error in quick.errors if error.path[1] > 1] == [
        ["things", 2, "count"],
        ["things", 3, "count"],
    ]
    assert quick.data["things"][0]["named"] == "Hello, An"


@pytest.mark.parametrize("executor", [QuickExecutor, MeteredExecutor])
@pytest.mark.parametrize("skips", [True, False])
async def test_so_does_it_with_objects_and_long_lists_within_objects(executor, skips):
    query = """query($skips: Boolean!) { boxes { things { ...T } loose { ...T } lid { ...T price } } }
        fragment T on Thing { __typename count half @skip(if: $skips) }"""
    context = SimpleNamespace(meter=Meter(), end_result=lambda: None)
    stock = await strawberry.Schema(Query).execute(query, {"skips": skips})
    ours = await strawberry.Schema(Query, execution_context_class=executor).execute(query, {"skips": skips}, context)

    assert ours.data == stock.data
    assert [error.formatted for error in ours.errors] == [error.formatted for error in stock.errors]
    assert ours.errors[-1].path == ["boxes", 4, "loose", 150, "count"]


@pytest.mark.parametrize("counts", [[[1, 2], [3, 4]], [[1, 2], [0, 4], [5, -1], [-2, 6]], [list(range(1, 100))] * 3])
async def test_so_does_it_with_interfaces_and_loaded_objects_in_as_many_batches(counts):
    query = """query($counts: [[Int!]!]!) { shelves(counts: $counts) { holders {
        __typename thing { count half } ... on Tin { isShut }
        ... on Bag { inner { thing { count } inner { count } } again: inner { count } } } } }"""

    async def run(**options):
        batches = []

        async def load(keys):
            batches.append(sorted(keys))
            return [Thing(count=key) if key >= 0 else LookupError(key) for key in keys]

        context = SimpleNamespace(things=DataLoader(load))
        schema = strawberry.Schema(Query, types=[Bag, Tin], **options)
        result = await schema.execute(query, {"counts": counts}, context)
        errors = sorted(str(error.formatted) for error in result.errors or ())
        return json.dumps(result.data), errors or len(batches)  # after an error, a field is read again

    stock = await run()
    assert await run(execution_context_class=QuickExecutor) == stock
    assert '"inner": {"count": 22}' in stock[0]
