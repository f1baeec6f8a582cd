"""The stages. Which rows each has to do is defined by the view `unfinished`."""

from dataclasses import dataclass
from typing import Literal

Resource = Literal["cores", "encoders"]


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
    shared_among: Resource | None = None
    """A long backlog of it is handed to helper processes, as many as this resource can keep busy."""


READING = ("tag", "match", "embed")

STAGES = (
    Stage("grade", "Grading essays", "essay", batch_size=16, shared_among="encoders"),
    Stage("tag", "Tagging books", "book", shared_among="cores"),
    Stage("match", "Finding target words", "book", batch_size=20),
    Stage("embed", "Embedding sentences", "sentence", batch_size=256, shared_among="encoders"),
    Stage("count", "Counting subwords", "book", batch_size=20),
    Stage("senses", "Telling senses apart", "space", waits_for=READING),
    Stage("link", "Linking similar pairs", "graph", waits_for=(*READING, "senses")),
    Stage("families", "Grouping families", "mining", waits_for=(*READING, "senses")),
    Stage("activate", "Switching encoder", "model", waits_for=(*READING, "senses", "link", "families")),
    Stage("words", "Embedding words", "sentence", batch_size=256, shared_among="encoders"),
    Stage(
        "passages",
        "Embedding passages",
        "sentence",
        batch_size=512,
        waits_for=("tag",),
        shared_among="encoders",
    ),
    Stage("index", "Indexing passages", "model", waits_for=("tag", "passages"), is_leased=True),
    Stage("train", "Training", "training", waits_for=("grade", "tag"), is_leased=True),
)
BY_NAME = {stage.name: stage for stage in STAGES}

MINING = (*READING, "senses", "link", "families", "activate")
