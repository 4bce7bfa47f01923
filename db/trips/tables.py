from sqlalchemy import (
    ARRAY,
    BigInteger,
    CheckConstraint,
    Column,
    Computed,
    Date,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB

from db.codec import enum_column
from db.database import metadata
from domain.trips.model import Cause, EventKind, Role
from domain.trips.proposals.model import ProposalCause, ProposalStatus

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("issuer", Text),  # null, like the subject, for a guest
    Column("subject", Text),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    UniqueConstraint("issuer", "subject"),
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("token_digest", LargeBinary, nullable=False, unique=True),
    Column("name", Text),
    Column("created_at", DateTime(timezone=True), nullable=False),
)

trips = Table(
    "trips",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("updated_at", DateTime(timezone=True), nullable=False),
    Column("confirmation_codes", ARRAY(Text), nullable=False, server_default="{}"),
    Column("stored_bytes", BigInteger, nullable=False, server_default="0"),
)

# A trigger refuses to update a row, or to delete one while its trip exists.
itineraries = Table(
    "itineraries",
    metadata,
    Column("trip_id", ForeignKey("trips.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("author_role", enum_column(Role), nullable=False),
    Column("author_id", Text),
    Column("author_name", Text),
    Column("cause", enum_column(Cause), nullable=False),
    Column("restored_version", Integer),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("first_date", Date, nullable=False),
    Column("last_date", Date, nullable=False, index=True),
    Column("format", SmallInteger, nullable=False),
    Column("plan", JSONB, nullable=False),
    Column("size", Integer, Computed("octet_length(plan::text)", persisted=True), nullable=False),
)

proposals = Table(
    "proposals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("trip_id", ForeignKey("trips.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("status", enum_column(ProposalStatus), nullable=False),
    Column("cause", enum_column(ProposalCause), nullable=False),
    Column("base_version", Integer, nullable=False),
    Column("applied_version", Integer),
    Column("dates", ARRAY(Date), nullable=False),
    Column("author_role", enum_column(Role)),
    Column("author_id", Text),
    Column("author_name", Text),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("format", SmallInteger, nullable=False),
    Column("plan", JSONB, nullable=False),
    Column("size", Integer, Computed("octet_length(plan::text)", persisted=True), nullable=False),
)

shares = Table(
    "shares",
    metadata,
    Column("id", Text, primary_key=True),
    Column("trip_id", ForeignKey("trips.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("role", enum_column(Role), nullable=False),
    Column("token_digest", LargeBinary, nullable=False, unique=True),
    Column("name", Text),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("expires_at", DateTime(timezone=True)),
    CheckConstraint("role IN ('EDITOR', 'VIEWER')", name="role"),
)

accepted_shares = Table(
    "accepted_shares",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("share_id", ForeignKey("shares.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# These two outlive their trip for a while: subscribers must hear that it was deleted, and a retry must not remake it.
trip_events = Table(
    "trip_events",
    metadata,
    Column("trip_id", Text, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("kind", enum_column(EventKind), nullable=False),
    Column("version", Integer, nullable=False),
    Column("occurred_at", DateTime(timezone=True), nullable=False),
    Column("proposal_id", Text),
    Column("booking_id", Text),
    Index("ix_trip_events_deleted", "occurred_at", postgresql_where=text("kind = 'DELETED'")),
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("caller_id", Text, primary_key=True),
    Column("mutation", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("trip_id", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False, server_default=func.now(), index=True),
)
