"""Books, and the sentences and words that the tagger finds in them."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from entrelinhas.schema.tables.columns import (
    counter,
    created_at,
    document,
    flag,
    identity,
    metadata,
    owner,
    required,
)

book = Table(
    "book",
    metadata,
    identity("book"),
    required("sha256", Text, unique=True),
    required("source", Text),
    required("text", Text),
    required("title", Text),
    Column("author", Text),
    Column("year", Integer),
    Column("movement", Text),
    document("metadata"),
    # What the files last said, so that loading them again does not undo a correction.
    document("loaded_description"),
    # The lowest hashes of its runs of words, by which another edition of it is recognised.
    required("sketch", ARRAY(Integer), server_default=text("'{}'")),
    # Its place in the load that it came in. Workers take the lowest first.
    counter("turn"),
    Column("tagger_id", ForeignKey("model.model_id")),
    Column("sentence_count", Integer),
    Column("word_count", Integer),
    Column("token_count", Integer),
    Column("matched_revision", Integer),
    Column("counted_model_id", ForeignKey("model.model_id")),
    Column("subword_count", Integer),
    Column("split_word_count", Integer),
    created_at(),
)

book_edition = Table(
    "book_edition",
    metadata,
    Column("sha256", Text, primary_key=True),
    owner("book", index=True),
    required("source", Text),
    required("original", Text),
    required("dropped", Text),
)

sentence = Table(
    "sentence",
    metadata,
    identity("sentence"),
    owner("book"),
    required("position", Integer),
    required("start_offset", Integer),
    required("text", Text),
    required("paragraph", Integer),
    Column("part", Text),
    Column("chapter", Text),
    required("division", Integer),
    required("is_heading", Boolean),
    required("word_count", Integer),
    required("token_count", Integer),
    flag("wants_word_vectors"),
    UniqueConstraint("book_id", "position"),
    Index("sentence_wanted_idx", "sentence_id", postgresql_where=text("wants_word_vectors")),
)

# Each distinct tagged form is stored once, which keeps a row of `word` small.
lexeme = Table(
    "lexeme",
    metadata,
    identity("lexeme"),
    required("form", Text),
    required("lemma", Text, index=True),
    required("pos", Text),
    required("morph", Text),
    required("modern", Text),
    # The modern spelling and, for a compound, that of each part.
    required("keys", ARRAY(Text)),
    required("is_word", Boolean),
    # Each tagger has its own, since `modern` and `keys` follow its rules.
    Column("tagger_id", Integer),
    UniqueConstraint("form", "lemma", "pos", "morph", "tagger_id"),
    Index("lexeme_keys_idx", "keys", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
)

word = Table(
    "word",
    metadata,
    owner("sentence", primary_key=True),
    Column("position", Integer, primary_key=True),
    required("start_offset", Integer),
    # No foreign key: lexemes are never deleted, and checking would slow the largest COPY.
    required("lexeme_id", Integer, index=True),
    # Null where the book's tagger had no parser.
    Column("head", SmallInteger),
    Column("dep", Text),
)

# Frequencies, kept so that collocates need not count the whole corpus.
book_lexeme = Table(
    "book_lexeme",
    metadata,
    Column("lexeme_id", Integer, primary_key=True),
    owner("book", primary_key=True, index=True),
    required("uses", Integer),
)
