"""The stages. Which rows each has to do is defined by the view `unfinished`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    name: str
    """Also the name of its module, which has `process(context, ids)` and may have `prepare(context)`."""
    label: str
    table: str
    batch_size: int = 1
    """What a worker starts with. Batches of several rows grow while they are quick."""
    waits_for: tuple[str, ...] = ()
    """A job over a whole topic would only be done again if it ran before these were finished."""
    is_leased: bool = False
    """A long job is held by an advisory lock: hours under a row lock would keep Postgres from vacuuming."""
    is_shared: bool = False
    """Its rows are many and independent, so a long backlog is shared out among the cores and the GPUs."""


READING = ("tag", "match", "embed")

STAGES = (
    Stage("grade", "Grading essays", "essay", batch_size=16, is_shared=True),
    Stage("tag", "Tagging books", "book", is_shared=True),
    Stage("match", "Finding target words", "book", batch_size=20, is_shared=True),
    Stage("embed", "Embedding sentences", "sentence", batch_size=256, is_shared=True),
    Stage("count", "Counting subwords", "book", batch_size=20, is_shared=True),
    Stage("senses", "Telling senses apart", "space", waits_for=READING),
    Stage("link", "Linking similar pairs", "graph", waits_for=(*READING, "senses")),
    Stage("families", "Grouping families", "mining", waits_for=(*READING, "senses")),
    Stage("activate", "Switching encoder", "model", waits_for=(*READING, "senses", "link", "families")),
    Stage("words", "Embedding words", "sentence", batch_size=256, is_shared=True),
    Stage("passages", "Embedding passages", "sentence", batch_size=512, waits_for=("tag",), is_shared=True),
    Stage("index", "Indexing passages", "model", waits_for=("tag", "passages"), is_leased=True),
    Stage("train", "Training", "training", waits_for=("grade", "tag"), is_leased=True),
)
BY_NAME = {stage.name: stage for stage in STAGES}

MINING = (*READING, "senses", "link", "families", "activate")
