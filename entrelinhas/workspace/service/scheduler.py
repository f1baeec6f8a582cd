"""What `serve` does beside its worker: it runs the sources that are due."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import psycopg
from apscheduler.schedulers.background import BackgroundScheduler

from entrelinhas.errors import DatabaseError
from entrelinhas.ingest.sources import due_sources, run_source
from entrelinhas.schema.database import Database
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.settings import Settings
from entrelinhas.workers.context import Context

LOOK_SECONDS = 1
# The worker says that the database is away, and the next look tries again.
OUTAGES = (DatabaseError, psycopg.OperationalError)


class _Jobs:
    def __init__(self, settings: Settings) -> None:
        self.context = Context(settings, Database(settings))
        self._runs: dict[int, threading.Thread] = {}

    def start_due_sources(self) -> None:
        """Each run has a thread to itself, which no other waits for and which does not delay a stop."""
        with suppress(*OUTAGES):
            for source_id in due_sources(self.context.connection):
                if source_id not in self._runs or not self._runs[source_id].is_alive():
                    self._runs[source_id] = threading.Thread(target=self._run, args=[source_id], daemon=True)
                    self._runs[source_id].start()

    def _run(self, source_id: int) -> None:
        # A foreign key fails if the source is removed in mid-run.
        with (
            suppress(*OUTAGES, psycopg.errors.ForeignKeyViolation),
            self.context.database.connect() as connection,
        ):
            run_source(connection, source_id)
            refresh_statistics(connection)


@contextmanager
def scheduling(settings: Settings) -> Iterator[None]:
    """Schedules live in the table `source`, so APScheduler stores nothing and any number of servers agree."""
    jobs = _Jobs(settings)
    # A look that is skipped because the last one is still waiting for the database is no news.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(
        timezone=UTC,
        job_defaults={"coalesce": True, "misfire_grace_time": None},
        executors={"default": {"type": "threadpool", "max_workers": 1}},
    )
    now = datetime.now(UTC)
    scheduler.add_job(jobs.start_due_sources, "interval", seconds=LOOK_SECONDS, next_run_time=now)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
        jobs.context.close()
