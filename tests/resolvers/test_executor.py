from decimal import Decimal
from types import SimpleNamespace

import pytest
import strawberry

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


@strawberry.type
class Box:
    things: list[Thing]
    loose: list[Thing | None]
    lid: Thing | None = None


@strawberry.type
class Query:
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
