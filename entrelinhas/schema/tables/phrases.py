"""Counts that are kept so that keywords and the shapes of sentences need not read every word."""

from pgvector.sqlalchemy import SPARSEVEC
from sqlalchemy import Column, Index, Integer, Table, Text

from entrelinhas.schema.tables.columns import metadata, owner, required

phrase = Table(
    "phrase",
    metadata,
    required("attribute", Text),
    required("size", Integer),
    required("text", Text),
    # Its count in each book's narration and speech, at the indices that the SQL function phrase_cell() gives.
    required("uses", SPARSEVEC),
    Index("phrase_kind_idx", "attribute", "size"),
)

# The rows of narrated_book when the phrases were counted. With no foreign key, a removal shows.
phrased_book = Table(
    "phrased_book",
    metadata,
    Column("book_id", Integer, primary_key=True, autoincrement=False),
    required("sentence_id", Integer),
)

sentence_shape = Table(
    "sentence_shape",
    metadata,
    owner("book", primary_key=True),
    Column("counted", Text, primary_key=True),
    Column("count", Integer, primary_key=True),
    required("sentences", Integer),
)
