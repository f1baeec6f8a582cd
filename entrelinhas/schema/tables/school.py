"""Classes and their rosters, assignments, and the uploads that essays came in."""

from sqlalchemy import ARRAY, Column, Date, ForeignKey, Integer, Table, Text, UniqueConstraint, text

from entrelinhas.schema.tables.columns import created_at, flag, identity, metadata, owner, required

# In each of these, `is_kept` marks what a teacher made. The other rows go with their last essay.

school_class = Table(
    "class",
    metadata,
    identity("class"),
    required("name", Text),
    Column("school", Text),
    required("year", Integer),
    # From class_key() and school_key().
    required("name_key", Text),
    required("school_key", Text),
    flag("is_kept"),
    UniqueConstraint("name_key", "school_key", "year"),
)

# What a class was called before it was renamed or merged, and still is in the teacher's files.
class_alias = Table(
    "class_alias",
    metadata,
    owner("class", index=True),
    Column("name_key", Text, primary_key=True),
    Column("school_key", Text, primary_key=True),
    Column("year", Integer, primary_key=True),
)

# The same for a student, with the spellings that a teacher has confirmed.
student_alias = Table(
    "student_alias",
    metadata,
    owner("student", index=True),
    Column("name", Text),
    Column("email", Text, index=True),
    Column("enrolment", Text, index=True),
    Column("name_key", Text, index=True),
)

roster = Table(
    "roster",
    metadata,
    owner("class", primary_key=True),
    owner("student", primary_key=True, index=True),
    flag("is_kept"),
    # The row stays, so that the student's old files are still recognised.
    flag("has_left"),
)

assignment = Table(
    "assignment",
    metadata,
    identity("assignment"),
    Column("prompt_id", ForeignKey("prompt.prompt_id"), nullable=False, index=True),
    required("assigned_on", Date),
    # Its prompts before a teacher corrected it, which her files still give.
    required("former_prompt_ids", ARRAY(Integer), server_default=text("'{}'")),
    flag("is_kept"),
)

assignment_class = Table(
    "assignment_class",
    metadata,
    owner("assignment", primary_key=True),
    owner("class", primary_key=True, index=True),
    flag("is_kept"),
)

upload = Table(
    "upload",
    metadata,
    identity("upload"),
    required("origin", Text),
    created_at(),
    # What a page said of the files that it left out, in that page's language.
    required("problems", ARRAY(Text), server_default=text("'{}'")),
)

# An essay whose author a teacher has yet to settle.
doubt = Table(
    "doubt",
    metadata,
    owner("essay", primary_key=True),
    required("reason", Text),
    Column("written_name", Text),
    required("candidate_ids", ARRAY(Integer)),
)
