from sqlalchemy import (
    ARRAY,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB, TSTZRANGE, ExcludeConstraint

from db.codec import enum_column
from db.database import metadata
from db.trips.tables import trips
from domain.bookings.model import BookingStatus

NO_OVERLAP = "ex_bookings_overlap"

documents = Table(
    "documents",
    metadata,
    Column("id", Text, primary_key=True),
    Column("trip_id", ForeignKey(trips.c.id, ondelete="CASCADE"), nullable=False),
    Column("filename", Text, nullable=False),
    Column("media_type", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Column("page_count", Integer, nullable=False),
    Column("notices", JSONB, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("pages", ARRAY(Text), nullable=False),
    UniqueConstraint("trip_id", "digest"),
)

bookings = Table(
    "bookings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("trip_id", ForeignKey(trips.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("document_id", ForeignKey("documents.id", ondelete="SET NULL"), index=True),
    Column("status", enum_column(BookingStatus), nullable=False),
    Column("facts", JSONB, nullable=False),
    Column("duplicate_of", Text),
    Column("allow_overlap", Boolean, nullable=False),
    Column("claim_on", Text),  # null, like the claim, unless it is confirmed and takes up nights or hours
    Column("claim", TSTZRANGE),
    Column("created_at", DateTime(timezone=True), nullable=False),
    ExcludeConstraint(
        ("trip_id", "="), ("claim_on", "="), ("claim", "&&"), name=NO_OVERLAP, where=text("NOT allow_overlap")
    ),
)
