"""What teachers add to essays besides grades and marks, and what comparing essays finds."""

from sqlalchemy import (
    ARRAY,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from entrelinhas.schema.tables.columns import created_at, identity, metadata, owner, required

# One with no offsets is on the whole essay.
comment = Table(
    "comment",
    metadata,
    identity("comment"),
    owner("essay", index=True),
    Column("start_offset", Integer),
    Column("end_offset", Integer),
    required("text", Text),
    Column("author", Text),
    created_at(),
    CheckConstraint("0 <= start_offset AND start_offset < end_offset"),
)

# One with an empty author is offered to everybody.
saved_comment = Table(
    "saved_comment",
    metadata,
    identity("saved_comment"),
    required("text", Text),
    required("author", Text),
    UniqueConstraint("author", "text"),
)

# A teacher's word on which draft an essay rewrites. With no draft, it is no rewrite.
rewrite = Table(
    "rewrite",
    metadata,
    owner("essay", primary_key=True),
    Column("draft_id", ForeignKey("essay.essay_id", ondelete="CASCADE"), index=True),
)

double_grading = Table("double_grading", metadata, owner("assignment", primary_key=True))

# The `copies` stage writes these two whole, and their views leave out essays that have gone since.
# A pair is stored from both sides.
near_copy = Table(
    "near_copy",
    metadata,
    Column("essay_id", Integer, primary_key=True),
    Column("other_essay_id", Integer, primary_key=True),
    required("share", Double),
)

template_use = Table(
    "template_use",
    metadata,
    Column("essay_id", Integer, primary_key=True, autoincrement=False),
    required("share", Double),
    required("other_students", Integer),
    required("example_ids", ARRAY(Integer)),
)
