"""Installs Postgres and pgvector from conda-forge, once per user."""

import logging
import os
from pathlib import Path

import platformdirs

from entrelinhas.errors import DatabaseError

log = logging.getLogger(__name__)

# conda-forge builds pgvector for Windows against no later Postgres than 16.
POSTGRES_MAJOR = 16 if os.name == "nt" else 18


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def installed_binaries() -> Path:
    """The folder that holds initdb and pg_ctl."""
    # Root's own folders are closed to the unprivileged user that runs the server.
    cache = platformdirs.site_cache_path if is_root() else platformdirs.user_cache_path
    prefix = cache("entrelinhas", appauthor=False) / f"postgres-{POSTGRES_MAJOR}"
    complete = prefix / "installed"
    if not complete.exists():
        from filelock import FileLock

        previous_mask = os.umask(0o022)
        try:
            prefix.mkdir(parents=True, exist_ok=True)
            with FileLock(prefix.with_suffix(".lock")):
                if not complete.exists():
                    _install(prefix)
                    complete.touch()
        finally:
            os.umask(previous_mask)
    return prefix / "Library" / "bin" if os.name == "nt" else prefix / "bin"


def _install(prefix: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler
    import rattler.exceptions

    async def fetch() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {POSTGRES_MAJOR}.*", "pgvector >=0.7"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, show_progress=False)

    log.info("Installing Postgres %s with pgvector in %s. This happens once.", POSTGRES_MAJOR, prefix)
    try:
        # A notebook already runs an event loop in this thread.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, fetch()).result()
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).partition("\n")[0]
        remedy = (
            "It has none for this system, so"
            if isinstance(error, rattler.exceptions.SolverError)
            else "Connect to the internet once and run the command again, or"
        )
        raise DatabaseError(
            f"Postgres with pgvector could not be installed from conda-forge ({cause}). {remedy} set "
            "ENTRELINHAS_DATABASE_URL to a Postgres that has pgvector."
        ) from error
