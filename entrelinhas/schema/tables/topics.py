"""Topics, where their words occur, and what a scholar says of those occurrences."""

from typing import Any

from sqlalchemy import (
    REAL,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import ARRAY

from entrelinhas.schema.tables.columns import created_at, flag, identity, metadata, owner, required

topic = Table("topic", metadata, identity("topic"), required("name", Text, unique=True), created_at())

term = Table(
    "term",
    metadata,
    identity("term"),
    owner("topic"),
    required("word_group", Text),
    required("kind", Text),
    required("text", Text),
    # Empty where any part of speech will do.
    required("pos", Text),
    required("forms", ARRAY(Text)),
    required("following", ARRAY(Text)),
    CheckConstraint("kind IN ('word', 'lemma', 'phrase')"),
    UniqueConstraint("topic_id", "kind", "text", "pos"),
)

# One character as a target, or all those that have an attribute's value.
character_term = Table(
    "character_term",
    metadata,
    identity("character_term"),
    owner("topic"),
    required("word_group", Text),
    Column("character_id", ForeignKey("character.character_id", ondelete="CASCADE"), index=True),
    Column("attribute", Text),
    Column("value", Text),
    CheckConstraint("(character_id IS NULL) = (attribute IS NOT NULL AND value IS NOT NULL)"),
    UniqueConstraint("topic_id", "character_id", "attribute", "value", postgresql_nulls_not_distinct=True),
)

excluded_use = Table(
    "excluded_use",
    metadata,
    owner("topic", primary_key=True),
    Column("word_group", Text, primary_key=True),
    Column("use", Text, primary_key=True),
)

occurrence = Table(
    "occurrence",
    metadata,
    identity("occurrence"),
    owner("topic"),
    required("word_group", Text),
    required("book_id", Integer),
    required("start_offset", Integer),
    owner("sentence", index=True),
    required("position", Integer),
    required("length", Integer),
    required("form", Text),
    required("in_compound", Boolean),
    flag("is_character"),
    # False until the rules have read it as it stands. Where they are not sure, its vector may change its use.
    flag("is_told"),
    Column("use_by_rules", Text),
    Column("is_use_sure", Boolean),
    Column("use", Text),
    UniqueConstraint("topic_id", "book_id", "start_offset"),
)


def _anchor() -> list[Column[Any]]:
    """An occurrence's place in the text, which outlives re-tagging where its id does not."""
    return [
        owner("topic", primary_key=True),
        owner("book", primary_key=True),
        Column("start_offset", Integer, primary_key=True),
    ]


sense = Table(
    "sense",
    metadata,
    identity("sense"),
    owner("topic"),
    required("word_group", Text),
    required("number", Integer),
    required("cues", Text),
    Column("use", Text),
    flag("is_excluded"),
    UniqueConstraint("topic_id", "word_group", "number"),
)

# How many senses a scholar wants of a group's commonest use.
sense_count = Table(
    "sense_count",
    metadata,
    owner("topic", primary_key=True),
    Column("word_group", Text, primary_key=True),
    required("asked", Integer),
)

sense_member = Table(
    "sense_member", metadata, *_anchor(), owner("sense", index=True), required("typicality", REAL)
)

# A ruling on one occurrence, which overrides that on its sense.
ruling = Table("ruling", metadata, *_anchor(), required("is_excluded", Boolean))
