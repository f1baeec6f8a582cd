"""Embeddings, and the pairs of them that are similar."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    REAL,
    BigInteger,
    CheckConstraint,
    Column,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from entrelinhas.schema.tables.columns import counter, document, flag, identity, metadata, owner, required

# One way of turning a topic's occurrences into vectors.
space = Table(
    "space",
    metadata,
    identity("space"),
    owner("topic"),
    owner("model"),
    required("layer", Text),
    required("pooling", Text),
    # Goes up with every change to the items, which makes whatever was built from them stale.
    counter("generation"),
    Column("senses_generation", Integer),
    CheckConstraint("pooling IN ('mean', 'concat')"),
    UniqueConstraint("topic_id", "model_id", "layer", "pooling"),
)

# A target word (size 1), a window, or a sentence (size 0). Under concat pooling a window holds only its
# two outermost words: its whole vector is that of all the sizes up to its own.
item = Table(
    "item",
    metadata,
    identity("item"),
    owner("space"),
    owner("occurrence"),
    required("size", Integer),
    required("text", Text),
    required("frame", Text),
    required("embedding", HALFVEC),
    UniqueConstraint("occurrence_id", "space_id", "size"),
    Index("item_by_size_idx", "space_id", "size", "occurrence_id"),
)

# Closeness is the cosine, or minus the distance: higher is always closer.
graph = Table(
    "graph",
    metadata,
    identity("graph"),
    owner("space"),
    required("size", Integer),
    required("measure", Text),
    # Null for all the books.
    Column("book_ids", ARRAY(Integer)),
    # Null for the whole of those books. A scope may be too long for an index, so its hash stands in for it.
    Column("scope", JSONB),
    Column("scope_hash", Text),
    flag("is_default"),
    flag("is_requested"),
    Column("generation", Integer),
    Column("item_count", Integer),
    Column("stored_pairs", BigInteger),
    Column("floor_closeness", REAL),
    Column("default_closeness", REAL),
    document("statistics"),
    CheckConstraint("measure IN ('cosine', 'euclidean', 'manhattan')"),
    UniqueConstraint(
        "space_id", "size", "measure", "book_ids", "scope_hash", postgresql_nulls_not_distinct=True
    ),
)

neighbourhood = Table(
    "neighbourhood",
    metadata,
    owner("graph", primary_key=True),
    Column("item_id", Integer, primary_key=True, index=True),
    required("other_ids", ARRAY(Integer)),
    required("closeness", ARRAY(REAL)),
)

word_vector = Table(
    "word_vector",
    metadata,
    owner("sentence", primary_key=True),
    # No foreign key: models are never deleted, and checking would take a quarter of the COPY.
    Column("model_id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    required("embedding", HALFVEC),
)

passage_vector = Table(
    "passage_vector",
    metadata,
    owner("sentence", primary_key=True),
    owner("model", primary_key=True),
    required("embedding", HALFVEC),
)

# The mean of a lemma's vectors over a few of its uses, for suggesting target words.
lemma_vector = Table(
    "lemma_vector",
    metadata,
    owner("model", primary_key=True),
    Column("lemma", Text, primary_key=True),
    Column("pos", Text, primary_key=True),
    required("embedding", HALFVEC),
    flag("is_person"),
    Column("synonyms", ARRAY(Text)),
)
