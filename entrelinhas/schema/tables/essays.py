"""Essays, their prompts, and what people and models say of them."""

from sqlalchemy import (
    ARRAY,
    REAL,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB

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

COMPETENCES = ("c1", "c2", "c3", "c4", "c5")

prompt = Table(
    "prompt",
    metadata,
    identity("prompt"),
    required("sha256", Text, unique=True),
    required("title", Text),
    required("text", Text),
    required("supporting_text", Text),
    # From theme_key(): of the title, and of the two texts together.
    Column("title_key", Text, index=True),
    Column("texts_key", Text),
)

essay_file = Table(
    "essay_file",
    metadata,
    identity("essay_file"),
    required("collection", Text),
    required("path", Text),
    UniqueConstraint("collection", "path"),
)

student = Table(
    "student",
    metadata,
    identity("student"),
    Column("name", Text),
    Column("email", Text, unique=True),
    Column("enrolment", Text, index=True),
    # The name without case, accents or separators.
    Column("name_key", Text, index=True),
)

# One row per version. An essay without a prompt waits for one.
essay = Table(
    "essay",
    metadata,
    identity("essay"),
    owner("essay_file"),
    required("source_key", Text),
    Column("prompt_id", ForeignKey("prompt.prompt_id"), index=True),
    Column("title", Text),
    required("text", Text),
    required("sha256", Text, index=True),
    Column("student_id", ForeignKey("student.student_id")),
    # A copy of its class's name.
    Column("class_name", Text),
    Column("written_on", Date),
    document("metadata"),
    # Its place in the load that it came in. Workers take the lowest first.
    counter("turn"),
    Column("previous_id", ForeignKey("essay.essay_id", ondelete="SET NULL")),
    flag("is_current", default=True),
    flag("is_pending", default=True),
    created_at(),
    Column("class_id", ForeignKey("class.class_id")),
    Column("assignment_id", ForeignKey("assignment.assignment_id")),
    Column("upload_id", ForeignKey("upload.upload_id")),
    # What a teacher has set, and its file no longer changes: student, class, theme or date.
    required("corrected", ARRAY(Text), server_default=text("'{}'")),
    # The hash of the text in its file, where a teacher has corrected that.
    Column("file_sha256", Text),
    Index("essay_file_sha256_idx", "file_sha256", postgresql_where=text("file_sha256 IS NOT NULL")),
    # With is_current in them, the pages count essays without reading them.
    Index("essay_class_id_idx", "class_id", "essay_id", postgresql_include=["is_current", "assignment_id"]),
    Index("essay_assignment_idx", "assignment_id", "essay_id", postgresql_include=["is_current"]),
    Index(
        "essay_student_idx",
        "student_id",
        "assignment_id",
        postgresql_include=["is_current", "prompt_id", "essay_id"],
    ),
    Index("essay_upload_idx", "upload_id", "essay_id", postgresql_include=["is_current"]),
    Index("essay_key_idx", "essay_file_id", "source_key"),
    Index("essay_class_idx", "class_name", "essay_id", postgresql_where=text("is_current")),
    # For `status`, which would otherwise read every essay to count them.
    Index("essay_graded_idx", "essay_file_id", postgresql_where=text("is_current AND NOT is_pending")),
    Index("essay_previous_idx", "previous_id", postgresql_where=text("previous_id IS NOT NULL")),
    Index(
        "essay_pending_idx",
        "turn",
        "essay_id",
        postgresql_where=text("is_pending AND is_current AND prompt_id IS NOT NULL"),
    ),
)

human_grade = Table(
    "human_grade",
    metadata,
    identity("human_grade"),
    owner("essay", index=True),
    required("grader", Text),
    *(Column(name, Integer) for name in COMPETENCES),
    required("total", Integer),
    flag("off_topic"),
    flag("is_from_file"),
    created_at(),
    # A verdict besides off topic: tangent, or a ground for annulment.
    Column("other_verdict", Text),
    # The theme that it was given under, if the essay has another now.
    Column("earlier_theme", Text),
)

score = Table(
    "score",
    metadata,
    owner("essay", primary_key=True),
    owner("model", primary_key=True),
    *(required(name, Integer) for name in (*COMPETENCES, "total", "total_low", "total_high")),
    Column("annulled", Text),
    required("relevance", REAL),
    required("off_topic", Boolean),
    Column("perplexity", REAL),
    required("word_salad", Boolean),
    required("c2_zero_probability", REAL),
    required("c2_low_probability", REAL),
    required("is_prompt_seen", Boolean),
    # The grade is derived from these and the findings, and derived again when a school calibrates.
    required("estimates", ARRAY(Double)),
    required("margin", Double),
    required("prior", ARRAY(Double)),
    required("findings", JSONB),
    required("evidence", JSONB),
    created_at(),
    # An essay shows one score, which stays until someone asks for another model's.
    flag("is_shown"),
    # The last upgrade that showed another score in its place.
    Column("replaced_in", Integer),
    # The words in which errors were sought. Null for a grader that had no corrector.
    Column("corrected_words", Integer),
    Index("score_shown_idx", "essay_id", unique=True, postgresql_where=text("is_shown")),
    Index("score_shown_model_idx", "model_id", postgresql_where=text("is_shown")),
    Index("score_review_idx", "essay_id", postgresql_where=text("is_shown AND findings <> '[]'")),
)

# An error in an essay: a model's, or with no model a teacher's. Offsets are characters of the text.
mark = Table(
    "mark",
    metadata,
    identity("mark"),
    owner("essay", index=True),
    Column("model_id", ForeignKey("model.model_id")),
    required("start_offset", Integer),
    required("end_offset", Integer),
    required("kind", Text),
    Column("suggestion", Text),
    # Stored as it was worded, so that it outlives the release that wrote it.
    Column("explanation", Text),
    Column("explanation_en", Text),
    # A teacher's word that there is no error here, whichever model marks one.
    flag("is_dismissal"),
    CheckConstraint("0 <= start_offset AND start_offset <= end_offset"),
    Index("mark_teachers_idx", "essay_id", postgresql_where=text("model_id IS NULL")),
)

# Why a model gave each competence its level. It is stored as it was worded, as a mark's explanation is.
reason = Table(
    "reason",
    metadata,
    owner("essay", primary_key=True),
    owner("model", primary_key=True),
    Column("competence", Integer, primary_key=True),
    *(required(name, Text) for name in ("reason", "next_step", "reason_en", "next_step_en")),
)

# Asks for a score that is stored beside the shown one, to be compared or shown later.
score_request = Table(
    "score_request",
    metadata,
    identity("score_request"),
    owner("essay"),
    owner("model"),
    # 0 where someone waits for it, and 1 for an upgrade's.
    counter("turn"),
    UniqueConstraint("essay_id", "model_id"),
    Index("score_request_turn_idx", "turn", "score_request_id"),
)

# An empty collection stands for all those without a calibration of their own.
calibration = Table(
    "calibration",
    metadata,
    owner("model", primary_key=True),
    Column("collection", Text, primary_key=True),
    required("slope", Double),
    required("offsets", ARRAY(Double)),
    required("margin", Double),
    required("essays", Integer),
    created_at(),
    # The one person whose grades it was fitted on, or null for everybody's.
    Column("grader", Text),
    # Not fitted on human grades: it reproduces the severity of the grader that came before.
    flag("is_carried"),
    # The scale that it replaced, to which `undo` goes back.
    Column("previous", JSONB),
)

wording = Table(
    "wording",
    metadata,
    owner("essay", primary_key=True),
    # Hashes. A row for each would take more room than all the rest of the essay.
    required("phrases", ARRAY(BigInteger)),
)

# The pairs of essays that share their wording. They hold only while `wording_change` is empty.
copy_pair = Table(
    "copy_pair",
    metadata,
    required("essay_id", Integer, index=True),
    required("other_essay_id", Integer),
    required("share", Double),
)

# A row for each change, rather than a counter, so that workers do not wait for one another.
wording_change = Table("wording_change", metadata, created_at())
