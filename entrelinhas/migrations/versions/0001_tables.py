"""Tables"""

import pgvector.sqlalchemy
import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "analysis",
        sa.Column("analysis_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "method", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("analysis_id"),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "batch",
        sa.Column("batch_id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("row_count", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.REAL(), nullable=False),
        sa.PrimaryKeyConstraint("batch_id"),
    )
    op.create_table(
        "essay_file",
        sa.Column("essay_file_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("collection", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("essay_file_id"),
        sa.UniqueConstraint("collection", "path"),
    )
    op.create_table(
        "failure",
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("attempts", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("is_set_aside", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("is_suspect", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("failed_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("stage", "subject_id"),
    )
    op.create_table(
        "lexeme",
        sa.Column("lexeme_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.Column("morph", sa.Text(), nullable=False),
        sa.Column("modern", sa.Text(), nullable=False),
        sa.Column("keys", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("is_word", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("lexeme_id"),
        sa.UniqueConstraint("form", "lemma", "pos", "morph"),
    )
    op.create_index(
        "lexeme_keys_idx",
        "lexeme",
        ["keys"],
        unique=False,
        postgresql_using="gin",
        postgresql_with={"fastupdate": "off"},
    )
    op.create_index(op.f("lexeme_lemma_idx"), "lexeme", ["lemma"], unique=False)
    op.create_table(
        "model",
        sa.Column("model_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("revision", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("base_model_id", sa.Integer(), nullable=True),
        sa.Column(
            "settings",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("state IN ('active', 'incoming', 'idle')"),
        sa.ForeignKeyConstraint(
            ["base_model_id"],
            ["model.model_id"],
        ),
        sa.PrimaryKeyConstraint("model_id"),
    )
    op.create_index(
        "model_one_per_role_idx",
        "model",
        ["role", "state"],
        unique=True,
        postgresql_where=sa.text("state <> 'idle'"),
    )
    op.create_table(
        "prompt",
        sa.Column("prompt_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("supporting_text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("prompt_id"),
        sa.UniqueConstraint("sha256"),
    )
    op.create_table("removal", sa.Column("mark", sa.Text(), nullable=False), sa.PrimaryKeyConstraint("mark"))
    op.create_table(
        "source",
        sa.Column("source_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("collection", sa.Text(), nullable=False),
        sa.Column(
            "options", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("every_seconds", sa.Integer(), nullable=True),
        sa.Column("cron", sa.Text(), nullable=True),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("next_run_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("kind IN ('essays', 'books')"),
        sa.CheckConstraint("(every_seconds IS NULL) <> (cron IS NULL)"),
        sa.PrimaryKeyConstraint("source_id"),
    )
    op.create_index("source_once_idx", "source", ["kind", "label", "collection"], unique=True)
    op.create_table(
        "student",
        sa.Column("student_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("enrolment", sa.Text(), nullable=True),
        sa.Column("name_key", sa.Text(), nullable=True),
        sa.Column("class_key", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("student_id"),
        sa.UniqueConstraint("email"),
    )
    op.create_index(op.f("student_enrolment_idx"), "student", ["enrolment"], unique=False)
    op.create_index(op.f("student_name_key_idx"), "student", ["name_key"], unique=False)
    op.create_table(
        "topic",
        sa.Column("topic_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("topic_id"),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "worker",
        sa.Column("worker_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pid", sa.Integer(), nullable=False),
        sa.Column("stages", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column(
            "faults", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("held_stage", sa.Text(), nullable=True),
        sa.Column("held_ids", postgresql.ARRAY(sa.Integer()), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.PrimaryKeyConstraint("worker_id"),
    )
    op.create_table(
        "workspace",
        sa.Column("is_only_row", sa.Boolean(), server_default=sa.text("true"), nullable=False),
        sa.Column("topics_revision", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("embeds_passages", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.CheckConstraint("is_only_row"),
        sa.PrimaryKeyConstraint("is_only_row"),
    )
    op.create_table(
        "analysis_book",
        sa.Column("analysis_id", sa.Integer(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["analysis_id"], ["analysis.analysis_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("analysis_id", "sha256"),
    )
    op.create_table(
        "analysis_pattern",
        sa.Column("analysis_id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("example", sa.Text(), nullable=False),
        sa.Column("support", sa.Integer(), nullable=False),
        sa.Column("cohesion", sa.REAL(), nullable=False),
        sa.Column("longest_template", sa.Text(), nullable=False),
        sa.Column("longest_support", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["analysis_id"], ["analysis.analysis_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("analysis_id", "rank"),
    )
    op.create_table(
        "book",
        sa.Column("book_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("movement", sa.Text(), nullable=True),
        sa.Column(
            "metadata",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.Column(
            "loaded_description",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.Column("sketch", postgresql.ARRAY(sa.Integer()), server_default=sa.text("'{}'"), nullable=False),
        sa.Column("turn", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("tagger_id", sa.Integer(), nullable=True),
        sa.Column("sentence_count", sa.Integer(), nullable=True),
        sa.Column("word_count", sa.Integer(), nullable=True),
        sa.Column("token_count", sa.Integer(), nullable=True),
        sa.Column("matched_revision", sa.Integer(), nullable=True),
        sa.Column("counted_model_id", sa.Integer(), nullable=True),
        sa.Column("subword_count", sa.Integer(), nullable=True),
        sa.Column("split_word_count", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["counted_model_id"],
            ["model.model_id"],
        ),
        sa.ForeignKeyConstraint(
            ["tagger_id"],
            ["model.model_id"],
        ),
        sa.PrimaryKeyConstraint("book_id"),
        sa.UniqueConstraint("sha256"),
    )
    op.create_table(
        "calibration",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("collection", sa.Text(), nullable=False),
        sa.Column("slope", sa.Double(), nullable=False),
        sa.Column("offsets", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("margin", sa.Double(), nullable=False),
        sa.Column("essays", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("model_id", "collection"),
    )
    op.create_table(
        "essay",
        sa.Column("essay_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("essay_file_id", sa.Integer(), nullable=False),
        sa.Column("source_key", sa.Text(), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=True),
        sa.Column("class_name", sa.Text(), nullable=True),
        sa.Column("written_on", sa.Date(), nullable=True),
        sa.Column(
            "metadata",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.Column("turn", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("previous_id", sa.Integer(), nullable=True),
        sa.Column("is_current", sa.Boolean(), server_default=sa.text("true"), nullable=False),
        sa.Column("is_pending", sa.Boolean(), server_default=sa.text("true"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["essay_file_id"], ["essay_file.essay_file_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["previous_id"], ["essay.essay_id"], ondelete="SET NULL"),
        sa.ForeignKeyConstraint(
            ["prompt_id"],
            ["prompt.prompt_id"],
        ),
        sa.ForeignKeyConstraint(
            ["student_id"],
            ["student.student_id"],
        ),
        sa.PrimaryKeyConstraint("essay_id"),
    )
    op.create_index(
        "essay_class_idx",
        "essay",
        ["class_name", "essay_id"],
        unique=False,
        postgresql_where=sa.text("is_current"),
    )
    op.create_index(
        "essay_graded_idx",
        "essay",
        ["essay_file_id"],
        unique=False,
        postgresql_where=sa.text("is_current AND NOT is_pending"),
    )
    op.create_index("essay_key_idx", "essay", ["essay_file_id", "source_key"], unique=False)
    op.create_index(
        "essay_pending_idx",
        "essay",
        ["turn", "essay_id"],
        unique=False,
        postgresql_where=sa.text("is_pending AND is_current AND prompt_id IS NOT NULL"),
    )
    op.create_index(
        "essay_previous_idx",
        "essay",
        ["previous_id"],
        unique=False,
        postgresql_where=sa.text("previous_id IS NOT NULL"),
    )
    op.create_index(op.f("essay_prompt_id_idx"), "essay", ["prompt_id"], unique=False)
    op.create_index(op.f("essay_sha256_idx"), "essay", ["sha256"], unique=False)
    op.create_index(op.f("essay_student_id_idx"), "essay", ["student_id"], unique=False)
    op.create_table(
        "label",
        sa.Column("label_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("is_hidden", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("label_id"),
    )
    op.create_table(
        "lemma_vector",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.Column("embedding", pgvector.sqlalchemy.halfvec.HALFVEC(), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("model_id", "lemma", "pos"),
    )
    op.create_table(
        "model_file",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("model_id", "path", "part"),
    )
    op.create_table(
        "sense",
        sa.Column("sense_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("cues", sa.Text(), nullable=False),
        sa.Column("is_excluded", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sense_id"),
        sa.UniqueConstraint("topic_id", "word_group", "number"),
    )
    op.create_table(
        "source_file",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("path_digest", sa.Text(), nullable=False),
        sa.Column("signature", sa.Text(), nullable=False),
        sa.Column("problem_count", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["source.source_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source_id", "path_digest"),
    )
    op.create_table(
        "source_run",
        sa.Column("source_run_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("files", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("added", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("updated", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("unchanged", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("removed", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("problems", postgresql.ARRAY(sa.Text()), server_default=sa.text("'{}'"), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["source.source_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source_run_id"),
    )
    op.create_index("source_run_latest_idx", "source_run", ["source_id", "source_run_id"], unique=False)
    op.create_table(
        "space",
        sa.Column("space_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("layer", sa.Text(), nullable=False),
        sa.Column("pooling", sa.Text(), nullable=False),
        sa.Column("generation", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("senses_generation", sa.Integer(), nullable=True),
        sa.CheckConstraint("pooling IN ('mean', 'concat')"),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("space_id"),
        sa.UniqueConstraint("topic_id", "model_id", "layer", "pooling"),
    )
    op.create_table(
        "term",
        sa.Column("term_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.Column("forms", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("following", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.CheckConstraint("kind IN ('word', 'lemma', 'phrase')"),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("term_id"),
        sa.UniqueConstraint("topic_id", "kind", "text", "pos"),
    )
    op.create_table(
        "training",
        sa.Column("training_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column(
            "settings",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.Column(
            "outcome", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("model_id", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("training_id"),
    )
    op.create_table(
        "analysis_member",
        sa.Column("analysis_id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("quotation", sa.Text(), nullable=False),
        sa.Column("part", sa.Text(), nullable=True),
        sa.Column("chapter", sa.Text(), nullable=True),
        sa.Column("similarity", sa.REAL(), nullable=False),
        sa.ForeignKeyConstraint(
            ["analysis_id", "rank"],
            ["analysis_pattern.analysis_id", "analysis_pattern.rank"],
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("analysis_id", "rank", "sha256", "start_offset"),
    )
    op.create_table(
        "book_edition",
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("original", sa.Text(), nullable=False),
        sa.Column("dropped", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sha256"),
    )
    op.create_index(op.f("book_edition_book_id_idx"), "book_edition", ["book_id"], unique=False)
    op.create_table(
        "book_lexeme",
        sa.Column("lexeme_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("lexeme_id", "book_id"),
    )
    op.create_index(op.f("book_lexeme_book_id_idx"), "book_lexeme", ["book_id"], unique=False)
    op.create_table(
        "graph",
        sa.Column("graph_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("space_id", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("measure", sa.Text(), nullable=False),
        sa.Column("book_ids", postgresql.ARRAY(sa.Integer()), nullable=True),
        sa.Column("is_default", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("is_requested", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=True),
        sa.Column("item_count", sa.Integer(), nullable=True),
        sa.Column("stored_pairs", sa.BigInteger(), nullable=True),
        sa.Column("floor_closeness", sa.REAL(), nullable=True),
        sa.Column("default_closeness", sa.REAL(), nullable=True),
        sa.Column(
            "statistics",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.CheckConstraint("measure IN ('cosine', 'euclidean', 'manhattan')"),
        sa.ForeignKeyConstraint(["space_id"], ["space.space_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("graph_id"),
        sa.UniqueConstraint("space_id", "size", "measure", "book_ids", postgresql_nulls_not_distinct=True),
    )
    op.create_table(
        "human_grade",
        sa.Column("human_grade_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("grader", sa.Text(), nullable=False),
        sa.Column("c1", sa.Integer(), nullable=True),
        sa.Column("c2", sa.Integer(), nullable=True),
        sa.Column("c3", sa.Integer(), nullable=True),
        sa.Column("c4", sa.Integer(), nullable=True),
        sa.Column("c5", sa.Integer(), nullable=True),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("off_topic", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("is_from_file", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("human_grade_id"),
    )
    op.create_index(op.f("human_grade_essay_id_idx"), "human_grade", ["essay_id"], unique=False)
    op.create_table(
        "label_anchor",
        sa.Column("label_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["label_id"], ["label.label_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("label_id", "sha256", "start_offset"),
    )
    op.create_table(
        "ruling",
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("is_excluded", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("topic_id", "book_id", "start_offset"),
    )
    op.create_table(
        "score",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("c1", sa.Integer(), nullable=False),
        sa.Column("c2", sa.Integer(), nullable=False),
        sa.Column("c3", sa.Integer(), nullable=False),
        sa.Column("c4", sa.Integer(), nullable=False),
        sa.Column("c5", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("total_low", sa.Integer(), nullable=False),
        sa.Column("total_high", sa.Integer(), nullable=False),
        sa.Column("annulled", sa.Text(), nullable=True),
        sa.Column("relevance", sa.REAL(), nullable=False),
        sa.Column("off_topic", sa.Boolean(), nullable=False),
        sa.Column("perplexity", sa.REAL(), nullable=True),
        sa.Column("word_salad", sa.Boolean(), nullable=False),
        sa.Column("c2_zero_probability", sa.REAL(), nullable=False),
        sa.Column("c2_low_probability", sa.REAL(), nullable=False),
        sa.Column("is_prompt_seen", sa.Boolean(), nullable=False),
        sa.Column("estimates", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("margin", sa.Double(), nullable=False),
        sa.Column("prior", sa.ARRAY(sa.Double()), nullable=False),
        sa.Column("findings", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("evidence", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("essay_id", "model_id"),
    )
    op.create_index(
        "score_flagged_idx",
        "score",
        ["model_id", "essay_id"],
        unique=False,
        postgresql_where=sa.text("findings <> '[]'"),
    )
    op.create_table(
        "sense_member",
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("sense_id", sa.Integer(), nullable=False),
        sa.Column("typicality", sa.REAL(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sense_id"], ["sense.sense_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("topic_id", "book_id", "start_offset"),
    )
    op.create_index(op.f("sense_member_sense_id_idx"), "sense_member", ["sense_id"], unique=False)
    op.create_table(
        "sentence",
        sa.Column("sentence_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("paragraph", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=True),
        sa.Column("chapter", sa.Text(), nullable=True),
        sa.Column("division", sa.Integer(), nullable=False),
        sa.Column("is_heading", sa.Boolean(), nullable=False),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("token_count", sa.Integer(), nullable=False),
        sa.Column("wants_word_vectors", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence_id"),
        sa.UniqueConstraint("book_id", "position"),
    )
    op.create_index(
        "sentence_wanted_idx",
        "sentence",
        ["sentence_id"],
        unique=False,
        postgresql_where=sa.text("wants_word_vectors"),
    )
    op.create_table(
        "training_epoch",
        sa.Column("training_id", sa.Integer(), nullable=False),
        sa.Column("epoch", sa.Integer(), nullable=False),
        sa.Column(
            "metrics", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["training_id"], ["training.training_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("training_id", "epoch"),
    )
    op.create_table(
        "training_file",
        sa.Column("training_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["training_id"], ["training.training_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("training_id", "path", "part"),
    )
    op.create_table(
        "wording",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("phrases", sa.ARRAY(sa.BigInteger()), nullable=False),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("essay_id"),
    )
    op.create_table(
        "mining",
        sa.Column("mining_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("graph_id", sa.Integer(), nullable=False),
        sa.Column("asked_threshold", sa.REAL(), nullable=True),
        sa.Column("asked_share", sa.Double(), nullable=True),
        sa.Column("same_pos", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("is_default", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("is_requested", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=True),
        sa.Column("closeness", sa.REAL(), nullable=True),
        sa.ForeignKeyConstraint(["graph_id"], ["graph.graph_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("mining_id"),
        sa.UniqueConstraint(
            "graph_id", "asked_threshold", "asked_share", "same_pos", postgresql_nulls_not_distinct=True
        ),
    )
    op.create_table(
        "neighbourhood",
        sa.Column("graph_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("other_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("closeness", postgresql.ARRAY(sa.REAL()), nullable=False),
        sa.ForeignKeyConstraint(["graph_id"], ["graph.graph_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("graph_id", "item_id"),
    )
    op.create_index(op.f("neighbourhood_item_id_idx"), "neighbourhood", ["item_id"], unique=False)
    op.create_table(
        "occurrence",
        sa.Column("occurrence_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("in_compound", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentence.sentence_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("occurrence_id"),
        sa.UniqueConstraint("topic_id", "book_id", "start_offset"),
    )
    op.create_index(op.f("occurrence_sentence_id_idx"), "occurrence", ["sentence_id"], unique=False)
    op.create_table(
        "passage_vector",
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("embedding", pgvector.sqlalchemy.halfvec.HALFVEC(), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentence.sentence_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence_id", "model_id"),
    )
    op.create_table(
        "word",
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("lexeme_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentence.sentence_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence_id", "position"),
    )
    op.create_index(op.f("word_lexeme_id_idx"), "word", ["lexeme_id"], unique=False)
    op.create_table(
        "word_vector",
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("embedding", pgvector.sqlalchemy.halfvec.HALFVEC(), nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentence.sentence_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence_id", "model_id", "position"),
    )
    op.create_table(
        "book_cluster",
        sa.Column("mining_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("cluster", sa.Integer(), nullable=False),
        sa.Column("silhouette", sa.REAL(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["mining_id"], ["mining.mining_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("mining_id", "book_id"),
    )
    op.create_table(
        "item",
        sa.Column("item_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("space_id", sa.Integer(), nullable=False),
        sa.Column("occurrence_id", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("frame", sa.Text(), nullable=False),
        sa.Column("embedding", pgvector.sqlalchemy.halfvec.HALFVEC(), nullable=False),
        sa.ForeignKeyConstraint(["occurrence_id"], ["occurrence.occurrence_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["space_id"], ["space.space_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("item_id"),
        sa.UniqueConstraint("occurrence_id", "space_id", "size"),
    )
    op.create_index("item_by_size_idx", "item", ["space_id", "size", "occurrence_id"], unique=False)
    op.create_table(
        "pattern",
        sa.Column("pattern_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("mining_id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("example", sa.Text(), nullable=False),
        sa.Column("support", sa.Integer(), nullable=False),
        sa.Column("cohesion", sa.REAL(), nullable=False),
        sa.Column("interest", sa.REAL(), nullable=False),
        sa.Column("longest_size", sa.Integer(), nullable=False),
        sa.Column("longest_template", sa.Text(), nullable=False),
        sa.Column("longest_example", sa.Text(), nullable=False),
        sa.Column("longest_support", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["mining_id"], ["mining.mining_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pattern_id"),
        sa.UniqueConstraint("mining_id", "rank"),
    )
    op.create_table(
        "pattern_member",
        sa.Column("pattern_id", sa.Integer(), nullable=False),
        sa.Column("occurrence_id", sa.Integer(), nullable=False),
        sa.Column("similarity", sa.REAL(), nullable=False),
        sa.Column("is_example", sa.Boolean(), nullable=False),
        sa.Column("reaches_longest", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["occurrence_id"], ["occurrence.occurrence_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["pattern_id"], ["pattern.pattern_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("pattern_id", "occurrence_id"),
    )
    op.create_index(
        op.f("pattern_member_occurrence_id_idx"), "pattern_member", ["occurrence_id"], unique=False
    )
