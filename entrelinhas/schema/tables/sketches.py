"""Grammatical relations between words, and the classes of meaning of the words that fill them."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import Column, Integer, SmallInteger, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from entrelinhas.schema.tables.columns import document, metadata, owner, required

# A sentence's relations, each from both of its words, in parallel arrays sorted by position.
relation_set = Table(
    "relation_set",
    metadata,
    owner("sentence", primary_key=True),
    required("book_id", Integer),
    required("positions", ARRAY(SmallInteger)),
    required("names", ARRAY(Text)),
    required("filler_positions", ARRAY(SmallInteger)),
    required("filler_lexemes", ARRAY(Integer)),
)

# How often a lemma fills each relation, kept so that a sketch need not count the whole corpus.
book_filler = Table(
    "book_filler",
    metadata,
    Column("lemma", Text, primary_key=True),
    owner("book", primary_key=True, index=True),
    document("uses"),
)

filler_vector = Table(
    "filler_vector",
    metadata,
    owner("occurrence", primary_key=True),
    owner("space", primary_key=True),
    Column("position", Integer, primary_key=True),
    required("embedding", HALFVEC),
)

filler_class = Table(
    "filler_class",
    metadata,
    owner("mining", primary_key=True),
    Column("relation", Text, primary_key=True),
    Column("filler", Text, primary_key=True),
    required("name", Text),
)
