"""Who is in each book and who speaks, and what a scholar says of both."""

from sqlalchemy import BigInteger, CheckConstraint, Column, ForeignKey, Integer, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from entrelinhas.schema.tables.columns import counter, document, flag, identity, metadata, owner, required

# The books whose speech and characters are found. Tagging one again deletes its row with its first sentence.
narrated_book = Table(
    "narrated_book", metadata, owner("book", primary_key=True), owner("sentence", index=True)
)

character = Table(
    "character",
    metadata,
    identity("character"),
    owner("book", index=True),
    required("name", Text),
    counter("mentions"),
    Column("guessed_gender", Text),
    required("described_as", ARRAY(Text), server_default="{}"),
    document("attributes"),
    # A scholar has worked on it, so it keeps its name and its aliases whatever is found later.
    flag("is_settled"),
    flag("is_removed"),
)

alias = Table(
    "alias",
    metadata,
    owner("book", primary_key=True),
    # Without case, accents or old spelling.
    Column("key", Text, primary_key=True),
    required("text", Text),
    owner("character", index=True),
)

# This table and the next two are replaced a book at a time, and need no foreign key but the book's.
mention = Table(
    "mention",
    metadata,
    owner("book", primary_key=True),
    Column("start_offset", Integer, primary_key=True),
    required("character_id", Integer, index=True),
    required("sentence_id", Integer, index=True),
    required("position", Integer),
    required("length", Integer),
    required("head_position", Integer),
    required("form", Text),
)

speech = Table(
    "speech",
    metadata,
    owner("book", primary_key=True),
    Column("number", Integer, primary_key=True),
    required("sentence_id", Integer),
    required("start_offset", Integer),
    required("text", Text),
    required("word_count", Integer),
    Column("character_id", Integer),
    # For a speaker who has no name there: "escravo".
    Column("description", Text),
    Column("basis", Text),
    CheckConstraint("basis IN ('reported', 'introduced', 'continued', 'scholar')"),
)

# A run of tokens in one chapter that are all narration or all of one speech. Its ends are `word_place`s.
stretch = Table(
    "stretch",
    metadata,
    owner("book", primary_key=True),
    Column("first_place", BigInteger, primary_key=True),
    required("last_place", BigInteger),
    required("division", Integer),
    Column("part", Text),
    Column("chapter", Text),
    required("word_count", Integer),
    Column("speech_number", Integer),
)

# Rulings are anchored to the text, which outlives re-tagging. This one gives a mention to another character.
mention_ruling = Table(
    "mention_ruling",
    metadata,
    owner("book", primary_key=True),
    Column("start_offset", Integer, primary_key=True),
    owner("character", index=True),
)

# Who speaks in the sentence that starts there, or that nobody does.
speech_ruling = Table(
    "speech_ruling",
    metadata,
    owner("book", primary_key=True),
    Column("start_offset", Integer, primary_key=True),
    flag("is_speech"),
    Column("character_id", ForeignKey("character.character_id", ondelete="SET NULL"), index=True),
)
