"""Families of similar occurrences."""

from sqlalchemy import REAL, Boolean, Column, Double, Integer, Table, Text, UniqueConstraint

from entrelinhas.schema.tables.columns import created_at, flag, identity, metadata, owner, required

mining = Table(
    "mining",
    metadata,
    identity("mining"),
    owner("graph"),
    Column("asked_threshold", REAL),
    Column("asked_share", Double),
    flag("same_pos"),
    # Its patterns are the classes of meaning in the topic's sketches, not families of similar items.
    flag("of_classes"),
    flag("is_default"),
    flag("is_requested"),
    Column("generation", Integer),
    Column("closeness", REAL),
    UniqueConstraint(
        "graph_id",
        "asked_threshold",
        "asked_share",
        "same_pos",
        "of_classes",
        postgresql_nulls_not_distinct=True,
    ),
)

pattern = Table(
    "pattern",
    metadata,
    identity("pattern"),
    owner("mining"),
    required("rank", Integer),
    required("template", Text),
    required("example", Text),
    required("support", Integer),
    required("cohesion", REAL),
    required("interest", REAL),
    required("longest_size", Integer),
    required("longest_template", Text),
    required("longest_example", Text),
    required("longest_support", Integer),
    # Null in the families of a release that had no queries, until they are mined again.
    Column("query", Text),
    Column("matches", Integer),
    UniqueConstraint("mining_id", "rank"),
)

pattern_member = Table(
    "pattern_member",
    metadata,
    owner("pattern", primary_key=True),
    owner("occurrence", primary_key=True, index=True),
    required("similarity", REAL),
    required("is_example", Boolean),
    required("reaches_longest", Boolean),
    Column("wording", Text),
)

book_cluster = Table(
    "book_cluster",
    metadata,
    owner("mining", primary_key=True),
    owner("book", primary_key=True),
    required("cluster", Integer),
    required("silhouette", REAL),
)

# What a scholar says of a family. Families are made anew at each mining, so it is tied to their passages.
label = Table(
    "label",
    metadata,
    identity("label"),
    owner("topic"),
    required("size", Integer),
    Column("name", Text),
    flag("is_hidden"),
    # The family as it was then, which a release did not record. The label outlives its mining.
    Column("mining_id", Integer),
    Column("template", Text),
    Column("threshold", REAL),
    created_at(),
)

label_anchor = Table(
    "label_anchor",
    metadata,
    owner("label", primary_key=True),
    owner("book"),
    Column("sha256", Text, primary_key=True),
    Column("start_offset", Integer, primary_key=True),
)
