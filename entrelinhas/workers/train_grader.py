"""Fine-tunes an encoder to give the workspace's human grades."""

from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.analysis.essays.training.tasks import Grading
from entrelinhas.workers.train import Job
from entrelinhas.workers.tuning import fine_tune


def train(job: Job) -> None:
    fine_tune(job, GRADER, lambda rows, _: Grading(rows))
