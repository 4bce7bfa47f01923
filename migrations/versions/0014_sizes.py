"""The size of each saved plan, and the bytes that each trip keeps."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    for table in ("itineraries", "proposals"):
        op.add_column(
            table,
            sa.Column("size", sa.Integer, sa.Computed("octet_length(plan::text)", persisted=True), nullable=False),
        )
    op.add_column("trips", sa.Column("stored_bytes", sa.BigInteger, nullable=False, server_default="0"))
    op.execute("""
        UPDATE trips SET stored_bytes = kept.bytes
        FROM (
            SELECT trip_id, sum(size) AS bytes
            FROM (
                SELECT trip_id, size FROM itineraries
                UNION ALL SELECT trip_id, size FROM proposals
                UNION ALL SELECT trip_id, size FROM documents
            ) AS sizes
            GROUP BY trip_id
        ) AS kept
        WHERE kept.trip_id = trips.id
    """)


def downgrade() -> None:
    op.drop_column("trips", "stored_bytes")
    for table in ("itineraries", "proposals"):
        op.drop_column(table, "size")
