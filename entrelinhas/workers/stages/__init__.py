"""The stages, each with a module of its name. The view `unfinished` says which rows each has to do."""

from entrelinhas.workers.stages.stage import EssayStage, LeasedStage, SentenceStage, Stage, TurnStage

READING = ("tag", "narrate", "match", "embed")
"""These take a book from its text to its vectors."""
GROUPING = ("senses", "link", "families")
"""These are jobs over a whole topic."""
MINING = (*READING, *GROUPING, "activate")
UPGRADING = ("regrade", "publish", "retag")
"""These move stored results to another grader or tagger."""

STAGES = (
    EssayStage(
        "grade",
        "Grading essays",
        table="essay",
        writes=("essay", "score", "mark", "reason", "wording", "model"),
        batch_size=16,
        shared_among="encoders",
    ),
    TurnStage(
        "regrade",
        "Grading essays again",
        table="score_request",
        writes=("score", "mark", "reason", "score_request"),
        batch_size=16,
        shared_among="encoders",
    ),
    Stage(
        "publish",
        "Preparing the new grades",
        table="upgrade",
        writes=("score", "score_request", "calibration"),
    ),
    LeasedStage(
        "copies",
        "Comparing essays",
        table="workspace",
        writes=("copy_pair", "near_copy", "template_use"),
        waits_for=("grade", "regrade"),
    ),
    TurnStage(
        "tag",
        "Tagging books",
        table="book",
        writes=("book", "sentence", "word", "lexeme", "book_lexeme", "relation_set", "book_filler", "model"),
        shared_among="cores",
        long_from=16,
    ),
    TurnStage(
        "narrate",
        "Finding speech and characters",
        table="book",
        writes=("narrated_book", "character", "alias", "mention", "speech", "stretch"),
        shared_among="cores",
    ),
    TurnStage("match", "Finding target words", table="book", writes=("occurrence",), batch_size=20),
    SentenceStage(
        "embed",
        "Embedding sentences",
        table="sentence",
        writes=("item", "filler_vector", "space", "model"),
        # Taggers take every core, so an encoder beside them would only take memory.
        waits_for=("tag",),
        batch_size=256,
        shared_among="encoders",
    ),
    TurnStage("count", "Counting subwords", table="book", writes=("book",), batch_size=20),
    Stage(
        "senses",
        "Telling senses apart",
        table="space",
        writes=("sense", "sense_member", "occurrence"),
        waits_for=READING,
    ),
    Stage(
        "link",
        "Linking similar pairs",
        table="graph",
        writes=("graph", "neighbourhood"),
        waits_for=(*READING, "senses"),
    ),
    Stage(
        "families",
        "Grouping families",
        table="mining",
        writes=("mining", "pattern", "pattern_member", "book_cluster", "filler_class"),
        waits_for=(*READING, "senses"),
    ),
    LeasedStage(
        "phrases",
        "Counting phrases",
        table="workspace",
        writes=("phrase", "phrased_book", "sentence_shape"),
        waits_for=("tag", "narrate"),
    ),
    Stage("activate", "Switching encoder", table="model", writes=("model",), waits_for=(*READING, *GROUPING)),
    SentenceStage(
        "words",
        "Embedding words",
        table="sentence",
        writes=("word_vector",),
        batch_size=256,
        shared_among="encoders",
    ),
    Stage("lemmas", "Embedding lemmas", table="lemma_request", writes=("lemma_vector",), waits_for=READING),
    SentenceStage(
        "passages",
        "Embedding passages",
        table="sentence",
        writes=("passage_vector",),
        batch_size=512,
        waits_for=("tag",),
        shared_among="encoders",
    ),
    LeasedStage("retag", "Tagging books again", table="upgrade", writes=("upgrade",), waits_for=MINING),
    LeasedStage("index", "Indexing passages", table="model", writes=(), waits_for=("tag", "passages")),
    LeasedStage(
        "train",
        "Training",
        table="training",
        writes=("training", "training_epoch", "model"),
        waits_for=("grade", "tag"),
    ),
)
BY_NAME = {stage.name: stage for stage in STAGES}
