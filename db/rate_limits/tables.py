from sqlalchemy import BigInteger, Column, Integer, Table, Text

from db.database import metadata

# Unlogged: a crash of Postgres only forgives what was spent.
spending = Table(
    "spending",
    metadata,
    Column("until", BigInteger, primary_key=True),  # the end of the period, in Unix time
    Column("key", Text, primary_key=True),
    Column("amount", Integer, nullable=False),
    prefixes=["UNLOGGED"],
)
