"""Runs training jobs."""

import tempfile
from pathlib import Path

from entrelinhas.analysis.essays.training.plan import GRADER, OFF_TOPIC
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.training import encoder, grader
from entrelinhas.workers.training.job import Job

SQL = Statements(__file__)
TRAINERS = {"encoder": encoder.train, GRADER: grader.train_grading, OFF_TOPIC: grader.train_matching}


def prepare(context: Context) -> None:
    for kind, collection in context.connection.execute(
        SQL["queued"], {"kinds": [GRADER, OFF_TOPIC]}
    ).fetchall():
        grader.prepare(context, kind, collection)


def process(context: Context, training_ids: list[int]) -> None:
    trainings = context.connection.execute(SQL["trainings"], {"ids": training_ids}).fetchall()
    for training_id, kind, settings in trainings:
        with tempfile.TemporaryDirectory() as scratch:
            TRAINERS[kind](Job(context, training_id, settings, Path(scratch)))
