"""Saved analyses. They copy what they cite, so that nothing done later can change them."""

from sqlalchemy import REAL, BigInteger, Column, Double, ForeignKeyConstraint, Integer, Table, Text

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
    Column("query", Text),
    Column("matches", Integer),
    Column("name", Text),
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

# In these two, a row with no rank is a word group's.
analysis_count = Table(
    "analysis_count",
    metadata,
    owner("analysis", primary_key=True),
    Column("number", Integer, primary_key=True),
    required("facet", Text),
    Column("rank", Integer),
    required("feature", Text),
    required("value", Text),
    required("words", BigInteger),
    required("count", Integer),
    required("per_10k", Double),
    required("dispersion", Double),
)

analysis_key = Table(
    "analysis_key",
    metadata,
    owner("analysis", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("rank", Integer),
    required("feature", Text),
    required("focus_count", Integer),
    required("reference_count", Integer),
    required("focus_per_10k", Double),
    required("reference_per_10k", Double),
    required("log_likelihood", Double),
    required("log_ratio", Double),
    Column("log_ratio_low", Double),
    Column("log_ratio_high", Double),
)

analysis_filler = Table(
    "analysis_filler",
    metadata,
    owner("analysis", primary_key=True),
    Column("word_group", Text, primary_key=True),
    Column("relation", Text, primary_key=True),
    Column("filler", Text, primary_key=True),
    required("count", Integer),
    required("frequency", Integer),
    required("log_dice", Double),
)
