from decimal import Decimal

import strawberry

from domain.i18n import Language
from resolvers.executor import QuickExecutor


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
class Query:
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
