"""Tells a data folder's own server from whatever else its postmaster.pid may name.

The file is copied with the folder and outlives a crash, and pg_ctl signals the process in it unchecked.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from entrelinhas.schema.programs import account_of

PID_FILE = "postmaster.pid"


def is_running(data: Path) -> bool:
    import psutil

    with suppress(FileNotFoundError, psutil.Error):
        if pid := _pid_in(data / PID_FILE):
            process = psutil.Process(pid)
            # In a container with no init process, a killed server stays listed.
            if process.name().startswith("postgres") and process.status() != psutil.STATUS_ZOMBIE:
                return _works_in(pid, data) if sys.platform == "linux" else data.samefile(process.cwd())
    return False


def clear_stale_files(data: Path, socket_lock: Path) -> None:
    """For a server that is not running. Postgres clears them itself only if their process has gone."""
    import psutil

    for path in (data / PID_FILE, socket_lock):
        if (pid := _pid_in(path)) is None or psutil.pid_exists(pid):
            path.unlink(missing_ok=True)


def _pid_in(path: Path) -> int | None:
    """None for a file that is missing, or that a crash or a full disk left unwritten."""
    with suppress(FileNotFoundError, ValueError):
        return abs(int(path.read_bytes().partition(b"\n")[0]))
    return None


def _works_in(pid: int, data: Path) -> bool:
    """A server enters its data folder, and is still in it after the folder has moved."""
    # Asked as the folder's owner, since root in a container may not look into another user's processes.
    question = ["/bin/sh", "-c", f"test . -ef /proc/{pid}/cwd"]
    return subprocess.call(question, cwd=data, **account_of(data)) == 0
