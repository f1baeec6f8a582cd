"""Checks essays against their prompts."""

from entrelinhas.analysis.essays.checker import Checker, Essay
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import models
from entrelinhas.workers.context import Context

SQL = Statements(__file__)


def prepare(context: Context) -> tuple[int, Checker]:
    checker = context.loaded("grader", None, lambda: Checker(context.settings.device))
    return models.adopt(context.connection, "grader", checker.name, checker.fingerprint), checker


def process(context: Context, essay_ids: list[int]) -> None:
    model_id, checker = prepare(context)
    rows = context.connection.execute(SQL["essays"], {"ids": essay_ids}).fetchall()
    results = checker.check([Essay(*row[1:]) for row in rows])
    context.connection.cursor().executemany(
        SQL["store"],
        [
            {"essay_id": row.essay_id, "model_id": model_id, **vars(checks)}
            for row, checks in zip(rows, results, strict=True)
        ],
    )
    context.connection.execute(SQL["finish"], {"ids": essay_ids})
