"""Each trip remembers its confirmation codes, and replies that cite a deleted document are withdrawn."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

GATHER_CODES = """
UPDATE trips SET confirmation_codes = known.codes
FROM (
    SELECT trip_id, array_agg(DISTINCT facts->>'confirmation_code') AS codes FROM bookings
    WHERE facts->>'confirmation_code' IS NOT NULL GROUP BY trip_id
) AS known
WHERE known.trip_id = trips.id
"""

WITHDRAW_QUOTATIONS = """
UPDATE conversation_turns SET
    events = jsonb_build_array(jsonb_build_object('type', 'token', 'text', words.text)),
    reply = jsonb_build_object(
        'id', reply_id, 'text', words.text, 'action', 'acknowledge', 'found', false,
        'notices', jsonb_build_array(jsonb_build_object('code', 'DOCUMENT_DELETED', 'message', words.text))
    )
FROM conversations, (VALUES
    ('EN', 'This reply was removed, because it cited a document that has been deleted.'),
    ('VI', 'Câu trả lời này đã được gỡ vì có trích dẫn một tài liệu đã bị xóa.')
) AS words (language, text)
WHERE conversations.id = conversation_id AND words.language = state->>'language' AND EXISTS (
    SELECT FROM jsonb_array_elements_text(jsonb_path_query_array(events, '$[*].citations[*].document_id')) AS cited
    WHERE cited IS NOT NULL AND NOT EXISTS (SELECT FROM documents WHERE documents.id = cited)
)
"""

COUNT_FINISHED = """
UPDATE conversations SET finished_turns = (SELECT count(reply) FROM conversation_turns WHERE conversation_id = id)
WHERE finished_turns < turn_count
"""


def upgrade() -> None:
    op.add_column("trips", sa.Column("confirmation_codes", sa.ARRAY(sa.Text), nullable=False, server_default="{}"))
    for statement in (GATHER_CODES, WITHDRAW_QUOTATIONS, COUNT_FINISHED):
        op.execute(statement)


def downgrade() -> None:
    op.drop_column("trips", "confirmation_codes")
