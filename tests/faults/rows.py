"""A database with something in every table."""

from datetime import UTC, date, datetime, timedelta

from sqlalchemy import func, select

from db.backup import all_tables
from db.cache.replies import StoredReplies
from db.getaways.results import StoredResults
from db.progress.steps import StoredSteps
from db.rate_limits.counters import SharedCounters
from domain.getaways.model import Preview
from domain.rate_limits import PLANS, Client, RateLimiter
from domain.retrieval.embeddings import DIMENSIONS
from domain.trips.progress import Call, Step
from tests.plans_by_hand import plan_of
from tests.resolvers.assistant.calls import talk
from tests.resolvers.bookings.calls import with_a_document
from tests.resolvers.trips.calls import DATES, guest, mutate, share, sql
from tests.resolvers.trips.planned import custom

# By hand, since indexing the guides takes seconds and embedding takes the models.
VECTOR = f"array_fill(1 / 3.0, ARRAY[{DIMENSIONS}])::vector"
PASSAGES = (
    "INSERT INTO passages VALUES (1, 'a page', '{town_hue}', 'SEE', '{}', '{1, 2}', 2)",
    f"INSERT INTO passage_vectors VALUES (1, {VECTOR}, 'signs')",
    f"INSERT INTO document_passages SELECT 1, trip_id, id, 1, NULL, E'Vé\\n\\txe', '{{1}}', {VECTOR} FROM documents",
)


async def fill_every_table(api, database):
    """Gives the owner's token, and the IDs of the trip and its document."""
    token = await guest(api)
    trip = (await mutate(api, token, "createTrip", title="Huế", idempotencyKey="first", **DATES))["trip"]["id"]
    document = (await with_a_document(api, token, trip, date.fromisoformat(DATES["startDate"])))["document"]
    await mutate(api, await guest(api), "acceptShare", token=(await share(api, token, trip))["token"])
    await mutate(api, token, "proposeEdits", "", tripId=trip, edits=[custom()])
    await mutate(api, token, "createCalendarFeed", "", tripId=trip)
    await mutate(api, token, "writeReview", "", siteId="site_van-mieu", rating=5, text="Đẹp\r\n\\.\n🏮")
    await (await talk(api, token, tripId=trip))("Xin chào")
    for statement in PASSAGES:
        await sql(database, statement)
    await use_each_cache(database, "first")
    return token, trip, document


async def use_each_cache(database, name):
    await StoredReplies(database).put(name, bytes(range(256)), timedelta(days=7))
    await StoredResults(database).put(Preview(id=name, made_at=datetime.now(UTC), entry_id=name, plan=plan_of()), name)
    await StoredSteps(database).add(Call("caller", name), [Step("done", "Done", True)])
    rate_limiter = RateLimiter(SharedCounters(database))
    await rate_limiter.flush()
    await rate_limiter.spend(Client(name), PLANS)


async def counts(database):
    async with database.engine.connect() as connection:
        return {table.name: await connection.scalar(select(func.count()).select_from(table)) for table in all_tables()}
