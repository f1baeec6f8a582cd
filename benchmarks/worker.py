"""Times each stage that encodes, database included, beside the encoder alone on the same text.

    python -m benchmarks.worker [STAGE...] [--cpu-time]

The encoder alone tokenises and reads, in one call, all that the stage gave it. The ceiling is the rate that
the stage would have if reading took no time, which is the most that one worker can feed a GPU.
--cpu-time counts the processor time of the worker and of its Postgres process, for a busy machine.
"""

import logging
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from itertools import chain
from unittest import mock

import psutil

import entrelinhas
from benchmarks.essays import corpus as essay_corpus
from benchmarks.support import FIVE, load_essays, scratch_home
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.subwords import SubwordTokenizer
from tests.support import value

ESSAYS = 96
SENTENCES = 3000


class Calls:
    """What a stage asked of its encoders, and how long they took to read it."""

    def __init__(self, clock):
        self._clock, self.seconds = clock, 0.0
        self._texts, self._sequences, self._masks = (defaultdict(list) for _ in range(3))

    @contextmanager
    def recorded(self):
        split, read = SubwordTokenizer.split, Encoder.read_joined

        def record_split(tokenizer, texts):
            self._texts[tokenizer] += texts
            return split(tokenizer, texts)

        def record_read(encoder, sequences, layers, masked=None):
            self._sequences[encoder, tuple(layers)] += sequences
            self._masks[encoder, tuple(layers)] += masked or []
            started = self._clock()
            reading = read(encoder, sequences, layers, masked)
            self.seconds += self._clock() - started
            return reading

        with (
            mock.patch.object(SubwordTokenizer, "split", record_split),
            mock.patch.object(Encoder, "read_joined", record_read),
        ):
            yield

    def repeat(self):
        for tokenizer, texts in self._texts.items():
            tokenizer.split(texts)
        for (encoder, layers), sequences in self._sequences.items():
            encoder.read_joined(sequences, layers, self._masks[encoder, layers] or None).surprisal.cpu()

    @property
    def subwords(self):
        return sum(map(len, chain(*self._sequences.values())))


def queue(workspace, stage, home):
    """Leaves the stage's rows pending, with its models loaded and warm."""
    if stage == "grade":
        rows = [row for row in essay_corpus.load() if row.source == "brasil-escola"]
        load_essays(workspace, home / "warm.jsonl", rows[:8])
        workspace.work(stages=stage)
        load_essays(workspace, home / "timed.jsonl", rows[8 : 8 + ESSAYS])
        return
    if not value(workspace, "SELECT count(*) FROM book"):
        workspace.ingest_books(FIVE / "as-vitimas-algozes.txt")
        workspace.topic_add("escravidao")
        workspace.work(stages="tag,match")
        workspace.compare(1)
    if stage == "words":
        workspace.sql(f"UPDATE sentence SET wants_word_vectors = position < {SENTENCES}", write=True)
    if stage == "passages":
        workspace.embed_passages()


def cpu_clock(workspace):
    postgres = psutil.Process(value(workspace, "SELECT pg_backend_pid()"))
    return lambda: time.process_time() + sum(postgres.cpu_times()[:2])


def measure(workspace, stage, clock):
    calls, started = Calls(clock), clock()
    with calls.recorded():
        rows = workspace.work(stages=[stage, "index"]).done[0]
    whole, started = clock() - started, clock()
    calls.repeat()
    alone = clock() - started
    print(
        f"{stage:9} {rows:6,} {rows / whole:8,.1f} {calls.subwords / whole:11,.0f} "
        f"{calls.subwords / alone:14,.0f} {alone / whole:6.0%} {rows / (whole - calls.seconds):16,.0f}",
        flush=True,
    )


def main(arguments):
    logging.disable()
    stages = [each for each in arguments if each != "--cpu-time"] or ["embed", "words", "passages", "grade"]
    with scratch_home() as home, entrelinhas.open(home, workers=1) as workspace:
        clock = cpu_clock(workspace) if "--cpu-time" in arguments else time.perf_counter
        print("stage       rows   rows/s  subwords/s  encoder alone  share  ceiling, rows/s")
        for stage in stages:
            queue(workspace, stage, home)
            measure(workspace, stage, clock)


if __name__ == "__main__":
    main(sys.argv[1:])
