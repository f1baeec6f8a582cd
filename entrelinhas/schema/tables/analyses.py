"""Saved analyses. They copy what they cite, so that nothing done later can change them."""

from sqlalchemy import REAL, Column, ForeignKeyConstraint, Integer, Table, Text

from entrelinhas.schema.tables.columns import created_at, document, identity, metadata, owner, required

analysis = Table(
    "analysis",
    metadata,
    identity("analysis"),
    required("name", Text, unique=True),
    document("method"),
    created_at(),
)

analysis_book = Table(
    "analysis_book",
    metadata,
    owner("analysis", primary_key=True),
    Column("sha256", Text, primary_key=True),
    required("title", Text),
    Column("author", Text),
    Column("year", Integer),
    required("word_count", Integer),
)

analysis_pattern = Table(
    "analysis_pattern",
    metadata,
    owner("analysis", primary_key=True),
    Column("rank", Integer, primary_key=True),
    required("template", Text),
    required("example", Text),
    required("support", Integer),
    required("cohesion", REAL),
    required("longest_template", Text),
    required("longest_support", Integer),
)

analysis_member = Table(
    "analysis_member",
    metadata,
    Column("analysis_id", Integer, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("sha256", Text, primary_key=True),
    Column("start_offset", Integer, primary_key=True),
    required("word_group", Text),
    required("form", Text),
    required("text", Text),
    required("quotation", Text),
    Column("part", Text),
    Column("chapter", Text),
    required("similarity", REAL),
    ForeignKeyConstraint(
        ["analysis_id", "rank"], ["analysis_pattern.analysis_id", "analysis_pattern.rank"], ondelete="CASCADE"
    ),
)
