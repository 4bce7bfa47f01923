"""On a small schema of their own, which can fail and nest at will."""

from collections.abc import AsyncGenerator

import pytest
import strawberry
from graphql import get_introspection_query
from structlog.testing import capture_logs

from domain.errors import ErrorCode, Refusal, Unauthenticated
from resolvers.guards.schema import GuardedSchema
from schema.basics import UserError

FAILURES = {
    "refusal": Refusal(ErrorCode.NOT_FOUND, "site_not_found", "filter", 0),
    "token": Unauthenticated("Unknown token."),
    "bug": KeyError("password"),
}


@strawberry.input
class Wishes:
    place_names: list[str]


@strawberry.type
class Payload:
    saved: str | None
    left_out: list[str]
    errors: list[UserError]


@strawberry.type
class Query:
    @strawberry.field
    def again(self) -> "Query":
        return Query()

    @strawberry.field
    def fail(self, how: str) -> str | None:
        raise FAILURES[how]

    @strawberry.field
    def save(self, input: Wishes) -> Payload:
        return Payload(saved="yes", left_out=[], errors=[])


@strawberry.type
class Subscription:
    @strawberry.subscription
    async def fail(self, how: str) -> AsyncGenerator[str]:
        yield "first"
        raise FAILURES[how]


schema = GuardedSchema(Query, subscription=Subscription)


async def error_of(query: str, **variables) -> dict:
    *_, last = [result async for result in await schema.stream(query, variables)]
    return last.errors[0].formatted


@pytest.mark.parametrize("operation", ["query", "subscription"])
async def test_deliberate_errors_get_a_code_and_all_else_is_logged_and_masked(operation):
    query = operation + "($how: String!) { fail(how: $how) }"
    refusal = await error_of(query, how="refusal")
    assert refusal["message"] == "The catalog lists no such site."
    assert refusal["extensions"] == {
        "code": "NOT_FOUND",
        "reason": "site_not_found",
        "params": {},
        "field": ["filter", "0"],
    }
    assert (await error_of(query, how="token"))["extensions"] == {"code": "UNAUTHENTICATED"}
    with capture_logs() as logs:
        masked = await error_of(query, how="bug")
    assert masked["extensions"]["code"] == "INTERNAL_SERVER_ERROR" and "password" not in str(masked)
    assert [line["exc_info"] for line in logs] == [FAILURES["bug"]]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("{ again {", "Syntax Error"),
        ("{ agian }", "Did you mean 'again'"),
        ("query($how: String!) { fail(how: $how) }", "$how"),
        ("{ ...A } fragment A on Query { ...A }", "within itself"),
        ("{" + "__typename " * 20_000 + "}", "10000 tokens"),
    ],
    ids=["syntax", "field", "variable", "cycle", "tokens"],
)
async def test_a_malformed_query_is_explained_each_time(query, words):
    for _ in range(2):
        error = await error_of(query)
        assert words in error["message"] and error["extensions"] == {"code": "INVALID"}


def nested(depth: int) -> str:
    return "{ again " * (depth - 1) + "{ __typename }" + "}" * (depth - 1)


def aliases(count: int) -> str:
    return "{" + " ".join(f"a{n}: __typename" for n in range(count)) + "}"


@pytest.mark.parametrize("query", [nested(15), aliases(30), get_introspection_query()], ids=["deep", "wide", "schema"])
async def test_queries_within_the_limits_pass(query):
    assert (await schema.execute(query)).errors is None


TOO_LARGE = {
    "deep": (nested(16), "15"),
    "deep by a fragment": ("{ again { ...F } } fragment F on Query " + nested(15), "15"),
    "wide": (aliases(31), "30"),
    "wide by a fragment": ("{ ...F again { ...F } } fragment F on Query " + aliases(16), "30"),
    "a chain": ("{ ...F0 }" + "".join(f"fragment F{n} on Query {{ ...F{n + 1} }}" for n in range(900)), "50"),
}


@pytest.mark.parametrize("case", TOO_LARGE)
async def test_a_query_past_a_limit_is_told_the_limit(case):
    query, limit = TOO_LARGE[case]
    error = await error_of(query)
    assert limit in error["message"] and error["extensions"]["code"] == "TOO_LARGE"


@pytest.mark.parametrize("text", ["Hu\0ế", "Hu\ud83dế"], ids=["NUL", "surrogate"])
async def test_unstorable_text_reaches_no_resolver(text):
    for query in ("query($t: String!) { again { fail(how: $t) } }", "subscription($t: String!) { fail(how: $t) }"):
        told = (await error_of(query, t=text))["extensions"]
        assert (told["code"], told["field"], told["params"]["position"]) == ("INVALID", ["how"], 3)
    query = "query($input: Wishes!) { save(input: $input) { saved leftOut errors { code field } } }"
    result = await schema.execute(query, {"input": {"placeNames": ["Hội An 🏮", text]}})
    error = {"code": "INVALID", "field": ["input", "placeNames", "1"]}
    assert result.data == {"save": {"saved": None, "leftOut": [], "errors": [error]}}
