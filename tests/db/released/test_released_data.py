"""Data that Lotrinh 0.1 wrote must read back whole. Never regenerate these files: a later release adds its own.

`backup.zip` is from `lotrinh backup`, with the bundled catalog cut down to a sample. `answers.json.gz` holds what
that release said of the same data:

- `reads` and `retries`: GraphQL calls with their answers. The retries are the mutations that had an idempotency key.
- `printed`: some itineraries as `lotrinh plan --json` printed them.
- `places`: each site and restaurant with the defaults that its row leaves out.
"""

import gzip
import json
from pathlib import Path

import pytest
from sqlalchemy import text

from db.backup import restore
from db.catalog.rows import RESTAURANTS, SITES
from db.codec import as_plain_json, decode, encode
from db.connection import connect
from db.embedded.locks import locked
from db.migrate import migrate
from db.retrieval.documents import PostgresDocuments
from db.retrieval.passages import PostgresPassages
from db.shapes import DATACLASSES
from tests.support.postgres import run_apart

FOLDER = Path(__file__).with_name("0.1")
ANSWERS = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))
TYPES = {shape.partition(":")[0]: kind for kind, shape in DATACLASSES.items()}  # by their stored names

_EVENTS = "SELECT event FROM conversation_turns, jsonb_array_elements(events) AS event WHERE event->>'type' = '{}'"
DOCUMENTS = {
    "Plan": "SELECT plan FROM itineraries UNION ALL SELECT plan FROM proposals",
    "State": "SELECT state FROM conversations",
    "Reply": "SELECT reply FROM conversation_turns",
    "Status": _EVENTS.format("status"),
    "Sources": _EVENTS.format("sources"),
    "ToolUsed": _EVENTS.format("tool"),
    "Token": _EVENTS.format("token"),
    "BookingFacts": "SELECT facts FROM bookings",
    "Notice": "SELECT jsonb_array_elements(notices) FROM documents",
    "Listing": "SELECT body FROM getaway_results WHERE body->'wishes' IS NOT NULL",
    "Preview": "SELECT body FROM getaway_results WHERE body->'plan' IS NOT NULL",
    "Town": "SELECT facts FROM towns",
    "Destination": "SELECT jsonb_set(facts, '{towns}', '[]') FROM destinations",
    "Passage": "SELECT facts FROM passages",
}


@pytest.fixture(scope="session")
def released_template(postgres, run_dir):
    async def build():
        await postgres.execute("DROP DATABASE IF EXISTS released", "CREATE DATABASE released")
        async with connect(postgres.url_of("released")) as database:
            await migrate(database)
            await restore(database, FOLDER / "backup.zip")

    with locked(run_dir / "released.lock"):
        if not (built := run_dir / "released.built").exists():
            run_apart(build())
            built.touch()
    return "released"


@pytest.fixture
async def database_url(postgres, released_template):
    async with postgres.clone(released_template) as url:
        yield url


async def sql(database, statement):
    async with database.engine.begin() as connection:
        result = await connection.execute(text(statement))
        return result.all() if result.returns_rows else None


def cut_to(old, new):
    """`new` without the keys that were added since `old` was written."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def assert_kept(old, new):
    assert cut_to(old, json.loads(json.dumps(new))) == old


async def test_the_api_answers_as_the_release_did_and_knows_its_retries(api, database):
    # Their rows would have expired by now.
    for table in ("idempotency_keys", "getaway_results"):
        await sql(database, f"UPDATE {table} SET created_at = now()")
    for name, call in ANSWERS["reads"].items():
        assert await api(call["query"], call["token"], **call["variables"]) == call["data"], name

    await sql(database, "UPDATE conversation_turns SET created_at = now()")
    saved = "SELECT (SELECT count(*) FROM itineraries), (SELECT count(*) FROM conversation_turns)"
    before = await sql(database, saved)
    for name, call in ANSWERS["retries"].items():
        assert await api(call["query"], call["token"], **call["variables"]) == call["data"], name
    assert await sql(database, saved) == before


async def test_every_stored_key_survives_a_read_and_a_rewrite(database):
    for name, query in DOCUMENTS.items():
        rows = await sql(database, query)
        assert rows, name
        for (document,) in rows:
            assert_kept(document, encode(decode(TYPES[name], document)))


async def test_visits_that_were_added_count_as_the_travellers_choice(database):
    plans = [decode(TYPES["Plan"], plan) for (plan,) in await sql(database, DOCUMENTS["Plan"])]
    visits = [(visit, plan.request) for plan in plans for day in plan.days for visit in day.visits]
    chosen = [(visit, request) for visit, request in visits if visit.chosen]
    assert 0 < len(chosen) < len(visits) / 4
    assert all(visit.chosen for visit, request in visits if not request)  # every visit of a trip made by hand
    assert not any(request and visit.site_id in request.must_visit_site_ids for visit, request in chosen)


async def test_catalog_rows_keep_the_defaults_that_they_left_out_and_the_names_that_find_them(database):
    rewritten = {}
    for shelf in (SITES, RESTAURANTS):
        async with database.engine.connect() as connection:
            for row in await connection.execute(shelf.table.select()):
                new = rewritten[row.id] = shelf.row(shelf.entry(row))
                assert (new["names"], new["words"]) == (row.names, row.words)
    assert_kept(ANSWERS["places"], rewritten)


async def test_passages_keep_their_ids_and_search_terms(database):
    """A change to the folding or the stemmer fails here, since stored terms would no longer meet a query's."""
    index, stored = PostgresPassages(database), "SELECT id, source, terms FROM passages ORDER BY id"
    before = await sql(database, stored)
    facts = await sql(database, "DELETE FROM passages RETURNING source, facts")
    for source in {source for source, _ in facts}:
        await index.replace(source, [decode(TYPES["Passage"], each) for own, each in facts if own == source])
    assert before and await sql(database, stored) == before


async def test_documents_keep_their_search_terms(database):
    index = PostgresDocuments(database)
    stored = "SELECT trip_id, document_id, terms FROM document_passages ORDER BY document_id, id"
    before, passages = await sql(database, stored), (await index.without_vectors(None, 100)).values()
    for trip_id, document_id in {row[:2] for row in before}:
        await index.replace(trip_id, document_id, [each for each in passages if each.document_id == document_id])
    assert before and await sql(database, stored) == before


async def test_a_plan_is_printed_with_the_keys_and_values_of_the_release(database):
    plans = dict(await sql(database, "SELECT trip_id || '/' || version, plan FROM itineraries"))
    assert_kept(ANSWERS["printed"], {key: as_plain_json(decode(TYPES["Plan"], plan)) for key, plan in plans.items()})
