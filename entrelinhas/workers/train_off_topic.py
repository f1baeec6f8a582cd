"""Fine-tunes an encoder to tell an essay's own prompt from another."""

from entrelinhas.analysis.essays.training.plan import OFF_TOPIC
from entrelinhas.analysis.essays.training.tasks import Matching
from entrelinhas.workers.train import Job
from entrelinhas.workers.tuning import fine_tune


def train(job: Job) -> None:
    seed = job.settings["options"]["seed"]
    fine_tune(
        job, OFF_TOPIC, lambda rows, rival: Matching(rows, seed, lambda essay: rival.relevance(essay).score)
    )
