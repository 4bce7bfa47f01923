from pgvector.sqlalchemy import VECTOR
from sqlalchemy import BigInteger, Column, ForeignKey, Identity, Index, Integer, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from db.database import metadata
from domain.retrieval.embeddings import DIMENSIONS

passages = Table(
    "passages",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # a hash of the content
    Column("source", Text, nullable=False, index=True),  # what is replaced as a whole, such as one imported page
    Column("town_ids", ARRAY(Text), nullable=False),
    Column("section", Text, nullable=False),
    Column("facts", JSONB, nullable=False),
    Column("terms", ARRAY(Integer), nullable=False),  # each as often as it occurs
    Column("length", Integer, nullable=False),  # in characters
    Index("ix_passages_terms", "terms", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
    Index("ix_passages_town_ids", "town_ids", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
)

passage_vectors = Table(
    "passage_vectors",
    metadata,
    Column("passage_id", ForeignKey("passages.id", ondelete="CASCADE"), primary_key=True),
    Column("vector", VECTOR(DIMENSIONS), nullable=False),
    Column("signs", LargeBinary, nullable=False),  # of each token's vector
)

document_passages = Table(
    "document_passages",
    metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    Column("trip_id", Text, ForeignKey("trips.id", ondelete="CASCADE"), nullable=False),
    Column("document_id", Text, nullable=False),
    Column("page", Integer, nullable=False),
    Column("heading", Text),
    Column("text", Text, nullable=False),
    Column("terms", ARRAY(Integer), nullable=False),
    Column("vector", VECTOR(DIMENSIONS)),
    Index("ix_document_passages_trip_id_document_id", "trip_id", "document_id"),
    Index("ix_document_passages_id", "id", postgresql_where="vector IS NULL"),
)
