"""Written by `make migration`. Steps by hand go in 0002_before.sql and 0002_data.sql."""

import pgvector.sqlalchemy
import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "class",
        sa.Column("class_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("school", sa.Text(), nullable=True),
        sa.Column("year", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("school_key", sa.Text(), nullable=False),
        sa.Column("is_kept", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.PrimaryKeyConstraint("class_id"),
        sa.UniqueConstraint("name_key", "school_key", "year"),
    )
    op.create_table(
        "copy_pair",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("other_essay_id", sa.Integer(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
    )
    op.create_index(op.f("copy_pair_essay_id_idx"), "copy_pair", ["essay_id"], unique=False)
    op.create_table(
        "near_copy",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("other_essay_id", sa.Integer(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("essay_id", "other_essay_id"),
    )
    op.create_table(
        "phrase",
        sa.Column("attribute", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("uses", pgvector.sqlalchemy.sparsevec.SPARSEVEC(), nullable=False),
    )
    op.create_index("phrase_kind_idx", "phrase", ["attribute", "size"], unique=False)
    op.create_table(
        "phrased_book",
        sa.Column("book_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("book_id"),
    )
    op.create_table(
        "saved_comment",
        sa.Column("saved_comment_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("saved_comment_id"),
        sa.UniqueConstraint("author", "text"),
    )
    op.create_table(
        "template_use",
        sa.Column("essay_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("other_students", sa.Integer(), nullable=False),
        sa.Column("example_ids", sa.ARRAY(sa.Integer()), nullable=False),
        sa.PrimaryKeyConstraint("essay_id"),
    )
    op.create_table(
        "upload",
        sa.Column("upload_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("problems", sa.ARRAY(sa.Text()), server_default=sa.text("'{}'"), nullable=False),
        sa.PrimaryKeyConstraint("upload_id"),
    )
    op.create_table(
        "wording_change",
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
    )
    op.create_table(
        "analysis_count",
        sa.Column("analysis_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("facet", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=True),
        sa.Column("feature", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("words", sa.BigInteger(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("per_10k", sa.Double(), nullable=False),
        sa.Column("dispersion", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["analysis_id"], ["analysis.analysis_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("analysis_id", "number"),
    )
    op.create_table(
        "analysis_filler",
        sa.Column("analysis_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("frequency", sa.Integer(), nullable=False),
        sa.Column("log_dice", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["analysis_id"], ["analysis.analysis_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("analysis_id", "word_group", "relation", "filler"),
    )
    op.create_table(
        "analysis_key",
        sa.Column("analysis_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=True),
        sa.Column("feature", sa.Text(), nullable=False),
        sa.Column("focus_count", sa.Integer(), nullable=False),
        sa.Column("reference_count", sa.Integer(), nullable=False),
        sa.Column("focus_per_10k", sa.Double(), nullable=False),
        sa.Column("reference_per_10k", sa.Double(), nullable=False),
        sa.Column("log_likelihood", sa.Double(), nullable=False),
        sa.Column("log_ratio", sa.Double(), nullable=False),
        sa.Column("log_ratio_low", sa.Double(), nullable=True),
        sa.Column("log_ratio_high", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["analysis_id"], ["analysis.analysis_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("analysis_id", "number"),
    )
    op.create_table(
        "assignment",
        sa.Column("assignment_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("assigned_on", sa.Date(), nullable=False),
        sa.Column(
            "former_prompt_ids", sa.ARRAY(sa.Integer()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("is_kept", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.ForeignKeyConstraint(
            ["prompt_id"],
            ["prompt.prompt_id"],
        ),
        sa.PrimaryKeyConstraint("assignment_id"),
    )
    op.create_index(op.f("assignment_prompt_id_idx"), "assignment", ["prompt_id"], unique=False)
    op.create_table(
        "class_alias",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("school_key", sa.Text(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["class.class_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("name_key", "school_key", "year"),
    )
    op.create_index(op.f("class_alias_class_id_idx"), "class_alias", ["class_id"], unique=False)
    op.create_table(
        "excluded_use",
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("use", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("topic_id", "word_group", "use"),
    )
    op.create_table(
        "roster",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("is_kept", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("has_left", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["class.class_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["student_id"], ["student.student_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("class_id", "student_id"),
    )
    op.create_index(op.f("roster_student_id_idx"), "roster", ["student_id"], unique=False)
    op.create_table(
        "sense_count",
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("topic_id", "word_group"),
    )
    op.create_table(
        "student_alias",
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("enrolment", sa.Text(), nullable=True),
        sa.Column("name_key", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["student_id"], ["student.student_id"], ondelete="CASCADE"),
    )
    op.create_index(op.f("student_alias_email_idx"), "student_alias", ["email"], unique=False)
    op.create_index(op.f("student_alias_enrolment_idx"), "student_alias", ["enrolment"], unique=False)
    op.create_index(op.f("student_alias_name_key_idx"), "student_alias", ["name_key"], unique=False)
    op.create_index(op.f("student_alias_student_id_idx"), "student_alias", ["student_id"], unique=False)
    op.create_table(
        "theme",
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("parts", sa.ARRAY(sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["prompt_id"], ["prompt.prompt_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("prompt_id"),
    )
    op.create_table(
        "upgrade",
        sa.Column("upgrade_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("retrains", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=True),
        sa.Column(
            "outcome", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["model_id"],
            ["model.model_id"],
        ),
        sa.PrimaryKeyConstraint("upgrade_id"),
    )
    op.create_index(
        "upgrade_one_per_role_idx",
        "upgrade",
        ["role"],
        unique=True,
        postgresql_where=sa.text("finished_at IS NULL"),
    )
    op.create_table(
        "assignment_class",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("is_kept", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignment.assignment_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["class_id"], ["class.class_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "class_id"),
    )
    op.create_index(op.f("assignment_class_class_id_idx"), "assignment_class", ["class_id"], unique=False)
    op.create_table(
        "book_filler",
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column(
            "uses", postgresql.JSONB(astext_type=sa.Text()), server_default=sa.text("'{}'"), nullable=False
        ),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("lemma", "book_id"),
    )
    op.create_index(op.f("book_filler_book_id_idx"), "book_filler", ["book_id"], unique=False)
    op.create_table(
        "character",
        sa.Column("character_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("mentions", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("guessed_gender", sa.Text(), nullable=True),
        sa.Column("described_as", postgresql.ARRAY(sa.Text()), server_default="{}", nullable=False),
        sa.Column(
            "attributes",
            postgresql.JSONB(astext_type=sa.Text()),
            server_default=sa.text("'{}'"),
            nullable=False,
        ),
        sa.Column("is_settled", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("is_removed", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("character_id"),
    )
    op.create_index(op.f("character_book_id_idx"), "character", ["book_id"], unique=False)
    op.create_table(
        "corrected_chapter",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=True),
        sa.Column("chapter", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "start_offset"),
    )
    op.create_table(
        "double_grading",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignment.assignment_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id"),
    )
    op.create_table(
        "lemma_request",
        sa.Column("lemma_request_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("space_id", sa.Integer(), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["space_id"], ["space.space_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("lemma_request_id"),
        sa.UniqueConstraint("space_id"),
    )
    op.create_table(
        "mention",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("head_position", sa.Integer(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "start_offset"),
    )
    op.create_index(op.f("mention_character_id_idx"), "mention", ["character_id"], unique=False)
    op.create_index(op.f("mention_sentence_id_idx"), "mention", ["sentence_id"], unique=False)
    op.create_table(
        "sentence_shape",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("counted", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("sentences", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "counted", "count"),
    )
    op.create_table(
        "speech",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("description", sa.Text(), nullable=True),
        sa.Column("basis", sa.Text(), nullable=True),
        sa.CheckConstraint("basis IN ('reported', 'introduced', 'continued', 'scholar')"),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "number"),
    )
    op.create_table(
        "stretch",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("first_place", sa.BigInteger(), nullable=False),
        sa.Column("last_place", sa.BigInteger(), nullable=False),
        sa.Column("division", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=True),
        sa.Column("chapter", sa.Text(), nullable=True),
        sa.Column("word_count", sa.Integer(), nullable=False),
        sa.Column("speech_number", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "first_place"),
    )
    op.create_table(
        "alias",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["character_id"], ["character.character_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "key"),
    )
    op.create_index(op.f("alias_character_id_idx"), "alias", ["character_id"], unique=False)
    op.create_table(
        "character_term",
        sa.Column("character_term_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("topic_id", sa.Integer(), nullable=False),
        sa.Column("word_group", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("attribute", sa.Text(), nullable=True),
        sa.Column("value", sa.Text(), nullable=True),
        sa.CheckConstraint("(character_id IS NULL) = (attribute IS NOT NULL AND value IS NOT NULL)"),
        sa.ForeignKeyConstraint(["character_id"], ["character.character_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["topic_id"], ["topic.topic_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("character_term_id"),
        sa.UniqueConstraint(
            "topic_id", "character_id", "attribute", "value", postgresql_nulls_not_distinct=True
        ),
    )
    op.create_index(op.f("character_term_character_id_idx"), "character_term", ["character_id"], unique=False)
    op.create_table(
        "comment",
        sa.Column("comment_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=True),
        sa.Column("end_offset", sa.Integer(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("0 <= start_offset AND start_offset < end_offset"),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("comment_id"),
    )
    op.create_index(op.f("comment_essay_id_idx"), "comment", ["essay_id"], unique=False)
    op.create_table(
        "doubt",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("written_name", sa.Text(), nullable=True),
        sa.Column("candidate_ids", sa.ARRAY(sa.Integer()), nullable=False),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("essay_id"),
    )
    op.create_table(
        "mark",
        sa.Column("mark_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=True),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("end_offset", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("suggestion", sa.Text(), nullable=True),
        sa.Column("explanation", sa.Text(), nullable=True),
        sa.Column("explanation_en", sa.Text(), nullable=True),
        sa.Column("is_dismissal", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.CheckConstraint("0 <= start_offset AND start_offset <= end_offset"),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["model_id"],
            ["model.model_id"],
        ),
        sa.PrimaryKeyConstraint("mark_id"),
    )
    op.create_index(op.f("mark_essay_id_idx"), "mark", ["essay_id"], unique=False)
    op.create_index(
        "mark_teachers_idx", "mark", ["essay_id"], unique=False, postgresql_where=sa.text("model_id IS NULL")
    )
    op.create_table(
        "mention_ruling",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["character_id"], ["character.character_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id", "start_offset"),
    )
    op.create_index(op.f("mention_ruling_character_id_idx"), "mention_ruling", ["character_id"], unique=False)
    op.create_table(
        "narrated_book",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentence.sentence_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("book_id"),
    )
    op.create_index(op.f("narrated_book_sentence_id_idx"), "narrated_book", ["sentence_id"], unique=False)
    op.create_table(
        "reason",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("competence", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("next_step", sa.Text(), nullable=False),
        sa.Column("reason_en", sa.Text(), nullable=False),
        sa.Column("next_step_en", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("essay_id", "model_id", "competence"),
    )
    op.create_table(
        "relation_set",
        sa.Column("sentence_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("positions", postgresql.ARRAY(sa.SmallInteger()), nullable=False),
        sa.Column("names", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("filler_positions", postgresql.ARRAY(sa.SmallInteger()), nullable=False),
        sa.Column("filler_lexemes", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentence.sentence_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence_id"),
    )
    op.create_table(
        "rewrite",
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["draft_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("essay_id"),
    )
    op.create_index(op.f("rewrite_draft_id_idx"), "rewrite", ["draft_id"], unique=False)
    op.create_table(
        "score_request",
        sa.Column("score_request_id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("essay_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.ForeignKeyConstraint(["essay_id"], ["essay.essay_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["model_id"], ["model.model_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("score_request_id"),
        sa.UniqueConstraint("essay_id", "model_id"),
    )
    op.create_index("score_request_turn_idx", "score_request", ["turn", "score_request_id"], unique=False)
    op.create_table(
        "speech_ruling",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("is_speech", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["book_id"], ["book.book_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["character_id"], ["character.character_id"], ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("book_id", "start_offset"),
    )
    op.create_index(op.f("speech_ruling_character_id_idx"), "speech_ruling", ["character_id"], unique=False)
    op.create_table(
        "filler_class",
        sa.Column("mining_id", sa.Integer(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("filler", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["mining_id"], ["mining.mining_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("mining_id", "relation", "filler"),
    )
    op.create_table(
        "filler_vector",
        sa.Column("occurrence_id", sa.Integer(), nullable=False),
        sa.Column("space_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("embedding", pgvector.sqlalchemy.halfvec.HALFVEC(), nullable=False),
        sa.ForeignKeyConstraint(["occurrence_id"], ["occurrence.occurrence_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["space_id"], ["space.space_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("occurrence_id", "space_id", "position"),
    )
    op.add_column("analysis_pattern", sa.Column("query", sa.Text(), nullable=True))
    op.add_column("analysis_pattern", sa.Column("matches", sa.Integer(), nullable=True))
    op.add_column("analysis_pattern", sa.Column("name", sa.Text(), nullable=True))
    op.add_column("calibration", sa.Column("grader", sa.Text(), nullable=True))
    op.add_column(
        "calibration", sa.Column("is_carried", sa.Boolean(), server_default=sa.text("false"), nullable=False)
    )
    op.add_column(
        "calibration", sa.Column("previous", postgresql.JSONB(astext_type=sa.Text()), nullable=True)
    )
    op.add_column("essay", sa.Column("class_id", sa.Integer(), nullable=True))
    op.add_column("essay", sa.Column("assignment_id", sa.Integer(), nullable=True))
    op.add_column("essay", sa.Column("upload_id", sa.Integer(), nullable=True))
    op.add_column(
        "essay", sa.Column("corrected", sa.ARRAY(sa.Text()), server_default=sa.text("'{}'"), nullable=False)
    )
    op.add_column("essay", sa.Column("file_sha256", sa.Text(), nullable=True))
    op.drop_index(op.f("essay_student_id_idx"), table_name="essay")
    op.create_index(
        "essay_assignment_idx",
        "essay",
        ["assignment_id", "essay_id"],
        unique=False,
        postgresql_include=["is_current"],
    )
    op.create_index(
        "essay_class_id_idx",
        "essay",
        ["class_id", "essay_id"],
        unique=False,
        postgresql_include=["is_current", "assignment_id"],
    )
    op.create_index(
        "essay_file_sha256_idx",
        "essay",
        ["file_sha256"],
        unique=False,
        postgresql_where=sa.text("file_sha256 IS NOT NULL"),
    )
    op.create_index(
        "essay_student_idx",
        "essay",
        ["student_id", "assignment_id"],
        unique=False,
        postgresql_include=["is_current", "prompt_id", "essay_id"],
    )
    op.create_index(
        "essay_upload_idx",
        "essay",
        ["upload_id", "essay_id"],
        unique=False,
        postgresql_include=["is_current"],
    )
    op.create_foreign_key(None, "essay", "upload", ["upload_id"], ["upload_id"])
    op.create_foreign_key(None, "essay", "class", ["class_id"], ["class_id"])
    op.create_foreign_key(None, "essay", "assignment", ["assignment_id"], ["assignment_id"])
    op.add_column("graph", sa.Column("scope", postgresql.JSONB(astext_type=sa.Text()), nullable=True))
    op.add_column("graph", sa.Column("scope_hash", sa.Text(), nullable=True))
    op.drop_constraint(op.f("graph_space_id_size_measure_book_ids_key"), "graph", type_="unique")
    op.create_unique_constraint(
        None,
        "graph",
        ["space_id", "size", "measure", "book_ids", "scope_hash"],
        postgresql_nulls_not_distinct=True,
    )
    op.add_column("human_grade", sa.Column("other_verdict", sa.Text(), nullable=True))
    op.add_column("human_grade", sa.Column("earlier_theme", sa.Text(), nullable=True))
    op.add_column("label", sa.Column("mining_id", sa.Integer(), nullable=True))
    op.add_column("label", sa.Column("template", sa.Text(), nullable=True))
    op.add_column("label", sa.Column("threshold", sa.REAL(), nullable=True))
    op.add_column(
        "lemma_vector", sa.Column("is_person", sa.Boolean(), server_default=sa.text("false"), nullable=False)
    )
    op.add_column("lemma_vector", sa.Column("synonyms", postgresql.ARRAY(sa.Text()), nullable=True))
    op.add_column("lexeme", sa.Column("tagger_id", sa.Integer(), nullable=True))
    op.drop_constraint(op.f("lexeme_form_lemma_pos_morph_key"), "lexeme", type_="unique")
    op.create_unique_constraint(None, "lexeme", ["form", "lemma", "pos", "morph", "tagger_id"])
    op.add_column(
        "mining", sa.Column("of_classes", sa.Boolean(), server_default=sa.text("false"), nullable=False)
    )
    op.drop_constraint(
        op.f("mining_graph_id_asked_threshold_asked_share_same_pos_key"), "mining", type_="unique"
    )
    op.create_unique_constraint(
        None,
        "mining",
        ["graph_id", "asked_threshold", "asked_share", "same_pos", "of_classes"],
        postgresql_nulls_not_distinct=True,
    )
    op.add_column(
        "occurrence", sa.Column("is_character", sa.Boolean(), server_default=sa.text("false"), nullable=False)
    )
    op.add_column(
        "occurrence", sa.Column("is_told", sa.Boolean(), server_default=sa.text("false"), nullable=False)
    )
    op.add_column("occurrence", sa.Column("use_by_rules", sa.Text(), nullable=True))
    op.add_column("occurrence", sa.Column("is_use_sure", sa.Boolean(), nullable=True))
    op.add_column("occurrence", sa.Column("use", sa.Text(), nullable=True))
    op.add_column("pattern", sa.Column("query", sa.Text(), nullable=True))
    op.add_column("pattern", sa.Column("matches", sa.Integer(), nullable=True))
    op.add_column("pattern_member", sa.Column("wording", sa.Text(), nullable=True))
    op.add_column("prompt", sa.Column("title_key", sa.Text(), nullable=True))
    op.add_column("prompt", sa.Column("texts_key", sa.Text(), nullable=True))
    op.create_index(op.f("prompt_title_key_idx"), "prompt", ["title_key"], unique=False)
    op.add_column(
        "score", sa.Column("is_shown", sa.Boolean(), server_default=sa.text("false"), nullable=False)
    )
    op.add_column("score", sa.Column("replaced_in", sa.Integer(), nullable=True))
    op.add_column("score", sa.Column("corrected_words", sa.Integer(), nullable=True))
    op.drop_index(op.f("score_flagged_idx"), table_name="score", postgresql_where="(findings <> '[]'::jsonb)")
    op.create_index(
        "score_review_idx",
        "score",
        ["essay_id"],
        unique=False,
        postgresql_where=sa.text("is_shown AND findings <> '[]'"),
    )
    op.create_index(
        "score_shown_idx", "score", ["essay_id"], unique=True, postgresql_where=sa.text("is_shown")
    )
    op.create_index(
        "score_shown_model_idx", "score", ["model_id"], unique=False, postgresql_where=sa.text("is_shown")
    )
    op.add_column("sense", sa.Column("use", sa.Text(), nullable=True))
    op.drop_column("student", "class_key")
    op.add_column("word", sa.Column("head", sa.SmallInteger(), nullable=True))
    op.add_column("word", sa.Column("dep", sa.Text(), nullable=True))
