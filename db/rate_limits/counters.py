from collections.abc import Mapping

from sqlalchemy import text

from db.database import Database
from db.rate_limits.tables import spending
from domain.rate_limits import CounterKey

# In one order everywhere, so that replicas which add to the same rows cannot deadlock.
_ADD = text("""
    INSERT INTO spending (until, key, amount)
    SELECT * FROM unnest(CAST(:untils AS bigint[]), CAST(:keys AS text[]), CAST(:amounts AS integer[])) ORDER BY 1, 2
    ON CONFLICT (until, key) DO UPDATE SET amount = spending.amount + excluded.amount
    RETURNING until, key, amount
""")


class SharedCounters:
    def __init__(self, database: Database) -> None:
        self._engine = database.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def add(self, amounts: Mapping[CounterKey, int]) -> dict[CounterKey, int]:
        untils, keys = zip(*amounts, strict=True)
        async with self._engine.connect() as connection:
            rows = await connection.execute(_ADD, {"untils": untils, "keys": keys, "amounts": list(amounts.values())})
        return {CounterKey(until, key): amount for until, key, amount in rows}

    async def forget(self, before: int) -> None:
        async with self._engine.connect() as connection:
            await connection.execute(spending.delete().where(spending.c.until <= before))
