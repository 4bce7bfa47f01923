import pytest

JSON = {"Content-Type": "application/json"}


async def test_a_request_id_is_taken_or_made(api):
    async def returned(given: str) -> str:
        return (await api.http.get("/health", headers={"X-Request-ID": given})).headers["X-Request-ID"]

    assert await returned("from-the-proxy") == "from-the-proxy"
    assert len(await returned("")) == len(await returned("x" * 200)) == 32


async def test_without_its_database_health_fails_and_errors_say_so_until_it_is_back(api, database, postgres):
    async with database.engine.connect() as connection:
        name = (await connection.exec_driver_sql("SELECT current_database()")).scalar()
    await postgres.execute(
        f"ALTER DATABASE {name} ALLOW_CONNECTIONS false",
        f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'",
    )
    assert (await api.http.get("/health")).status_code == 503
    reply = await api.http.post("/graphql", json={"query": "mutation { createGuest { accessToken } }"})
    assert name not in reply.text
    assert reply.json()["errors"][0]["extensions"]["code"] == "UNAVAILABLE"
    await postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (await api.http.get("/health")).status_code == 200


async def test_a_body_that_is_no_request_is_refused_as_json(api):
    for body in (b"", b"{", b"null", b"[]", b'"x"', b"\xff\xfe{", b"[" * 100_000, b'{"query": 1}', b"9" * 5000):
        reply = await api.http.post("/graphql", content=body, headers=JSON)
        assert (reply.status_code, reply.json()["errors"][0]["extensions"]["code"]) == (400, "INVALID"), body[:20]


async def test_a_body_over_a_megabyte_is_refused_even_when_it_gives_no_length(api):
    async def chunks():
        for _ in range(17):
            yield b" " * 65536

    reply = await api.http.post("/graphql", content=chunks(), headers=JSON)
    assert reply.status_code == 413 and "1 MB" in reply.json()["errors"][0]["message"]


@pytest.mark.parametrize("text", ["Hu\0ế", "Hu\udc00ế"], ids=["NUL", "surrogate"])
async def test_unstorable_text_is_a_user_error_in_a_payload_and_an_error_elsewhere(api, text):
    plan = "mutation($t: String) { recommendTrip(input: {request: {text: $t}}) { trip { id } errors { field } } }"
    expected = {"trip": None, "errors": [{"field": ["input", "request", "text"]}]}
    assert (await api(plan, t=text))["recommendTrip"] == expected
    reply = await api.raw("query($t: String) { sites(filter: {search: $t}) { totalCount } }", t=text)
    told = reply["errors"][0]["extensions"]
    assert (told["code"], told["reason"], told["field"]) == ("INVALID", "bad_character", ["filter", "search"])
    reply = await api.raw("query($t: Date) { forecasts(startDate: $t) { date } }", t=text)
    assert reply["errors"][0]["extensions"] == {"code": "INVALID"}


async def test_replies_are_compressed_and_streams_are_not(api):
    query = {"query": "{ sites { nodes { id name description } } }"}
    assert (await api.http.post("/graphql", json=query)).headers["Content-Encoding"] == "gzip"
    stream = await api.http.post("/graphql", json=query, headers={"Accept": "text/event-stream"})
    assert "Content-Encoding" not in stream.headers and stream.text.startswith("event: next")


async def test_only_listed_origins_may_call_from_a_browser(start_api):
    api = await start_api(cors_origins="http://localhost:3000/, https://app.example")
    for origin, status in (("http://localhost:3000", 200), ("https://other.example", 400)):
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        assert (await api.http.options("/graphql", headers={"Origin": origin} | asking)).status_code == status
