"""Running the workers, and looking after their queue."""

import logging
from collections.abc import Iterable

from entrelinhas.queries import service
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.runtime.signals import stop_on_signals
from entrelinhas.workers.stages import BY_NAME
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.service.upgrades import standings
from entrelinhas.workspace.session import Session, run_worker

log = logging.getLogger(__name__)

SQL = Statements(__file__)
STAGE_NAMES = list(BY_NAME)


def work(session: Session, follow: bool = False, stages: str | Iterable[str] | None = None) -> Rows:
    """Process what is pending. With `follow`, keep waiting for more."""
    return work_until_stopped(session, stage_names(stages), follow)


def status(session: Session) -> Rows:
    """Show each stage's backlog, workers, rate, time left and failures."""
    for source in service.sources(session.connection).records():
        if source["last_problem"] or source["bad_files"]:
            log.warning(
                "Source %(source_id)s (%(location)s) has problems. The view source_runs lists them.",
                source,
            )
    if outdated := [each.role for each in standings(session.connection) if each.state == "outdated"]:
        log.warning(
            "Some results are from an earlier %s. They stay until you run `entrelinhas models upgrade`.",
            " and ".join(outdated),
        )
    return stage_counts(session.connection)


def stage_counts(connection: Connection) -> Rows:
    return service.status(connection, STAGE_NAMES)


def retry(session: Session) -> Rows:
    """Queue again the rows that were set aside."""
    return fetch(session.connection, SQL["retry"])


def work_until_stopped(session: Session, stages: list[str], follow: bool, greeting: str = "") -> Rows:
    stopping, rows = session.context.stopping, Rows(["stage", "done", "failed"], [])
    with stop_on_signals(stopping):
        # Only now, since whoever reads it may send a signal at once.
        if greeting:
            log.info("%s", greeting)
        if follow and session.settings.workers in (None, 1):
            from entrelinhas.workers.models import encoders, graders

            for stage, models in (("grade", graders), ("embed", encoders)):
                if stage in stages:
                    models.warm_up(session.context)
        rows = run_worker(session, stages, follow)
    if stopping.is_set():
        stopping.clear()
        session.context.close()
        log.info("Stopped. Whatever is left stays pending.")
        # For a service, being stopped is the normal end.
        session.problems = [] if follow else [*session.problems, "It was stopped before the end."]
    return rows


def stage_names(stages: str | Iterable[str] | None) -> list[str]:
    """The stages named, or all of them."""
    names = [name.strip() for each in listed(stages) for name in each.split(",")]
    return [resolve(name, STAGE_NAMES, "stage") for name in names] or STAGE_NAMES
