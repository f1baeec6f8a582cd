"""Says why the database failed. A full disk crashes Postgres, whose clients see only a closed connection."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

import psycopg

from entrelinhas.errors import DatabaseError

# Postgres reports a lack of shared memory with the same code, and the same words after "bytes: ".
SHARED_MEMORY_SOURCE = "dsm_impl.c"
NO_SPACE = re.compile(r"(?<!bytes: )No space left on device|Disk quota exceeded")
# Postgres makes its write-ahead log 16 MB at a time, and takes back a file that did not fit.
LEAST_BYTES = 32 << 20
RECENT_SECONDS = 60


class DiskFullError(DatabaseError, psycopg.OperationalError):
    """It takes the place of the driver's error, so whatever outlasts an outage outlasts this too."""

    def __init__(self, data: Path | None) -> None:
        self._data = data
        remedy = "What was committed is safe."
        super().__init__(
            f"The disk that holds {data.parent} is full. Free some space on it, deleting nothing in that "
            f"folder, and try again. {remedy}"
            if data
            else f"The database server's disk is full. Have its administrator free some space. {remedy}"
        )

    def __reduce__(self) -> tuple[type["DiskFullError"], tuple[Path | None]]:
        return DiskFullError, (self._data,)


def database_error(error: psycopg.Error, data: Path | None = None) -> DatabaseError:
    """`data` is the embedded server's folder. Of another server, only its own words are known."""
    earlier: BaseException | None = error
    # Tidying up on a lost connection fails too, and that error hides the first.
    while earlier:
        if isinstance(earlier, DiskFullError):
            return earlier
        earlier = earlier.__context__
    is_lost = isinstance(error, psycopg.OperationalError) and error.sqlstate in (None, "57P02")
    said = error.diag.message_primary or str(error).partition("\n")[0]
    if _names_full_disk(error) or (is_lost and data and has_filled_disk(data)):
        return DiskFullError(data)
    if is_lost:
        return DatabaseError(
            f"The connection to the database was lost ({said}). If it happens again, see the server's log, "
            "and whether its disk is full."
        )
    return DatabaseError(f"The database said: {said}")


def has_filled_disk(data: Path) -> bool:
    """Asked of a server that has just failed. Its crash may free the space, or its log have had none."""
    if NO_SPACE.search(log_tail(data, 2000)):
        return time.time() - (data / "server.log").stat().st_mtime < RECENT_SECONDS or is_out_of_space(data)
    return is_out_of_space(data)


def is_out_of_space(data: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(data).free < LEAST_BYTES
    return False


def log_tail(data: Path, length: int) -> str:
    with suppress(OSError), (data / "server.log").open("rb") as log:
        log.seek(max(log.seek(0, os.SEEK_END) - length, 0))
        return log.read().decode(errors="replace")
    return ""


def _names_full_disk(error: psycopg.Error) -> bool:
    """The code holds in whatever language the server speaks; the words, when a crash leaves no code."""
    if error.sqlstate == psycopg.errors.DiskFull.sqlstate:
        return error.diag.source_file != SHARED_MEMORY_SOURCE
    return isinstance(error, psycopg.OperationalError) and bool(NO_SPACE.search(str(error)))
