"""The workspace's own Postgres: started on demand, and reached through a private socket."""

import hashlib
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from entrelinhas.errors import DatabaseError
from entrelinhas.settings import Settings

PORT = 5432
CONFIGURATION = {
    "listen_addresses": "",
    "port": PORT,
    "shared_buffers": "256MB",
    "max_wal_size": "2GB",
    "random_page_cost": 1.1,
    # Statements and error details may quote an essay.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}


class EmbeddedServer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._data = settings.home / "postgres"

    def url(self) -> str | None:
        """Where the server listens when it runs; None if it has no socket now."""
        if not self._data.exists() or not self._socket.exists():
            return None
        self._check_private(self._socket.parent)
        return f"postgresql://entrelinhas@/postgres?host={quote(str(self._socket.parent))}&port={PORT}"

    def start(self) -> None:
        """Safe to call from several processes at once, and when the server already runs."""
        with self._lock():
            if not self._data.exists():
                self._create()
            if self._is_running():
                if self._socket.exists():
                    return
                # The workspace was moved, or the temporary folder emptied, under the running server.
                self._run("pg_ctl", "stop", "--mode=fast")
            self._make_private(self._socket.parent)
            options = " ".join(f"-c {name}={value}" for name, value in CONFIGURATION.items())
            options += f' -k "{self._socket.parent}"'
            self._run("pg_ctl", "start", "--timeout=600", "--log=server.log", f"--options={options}")

    def stop(self) -> bool:
        """Returns whether the server was running."""
        if not self._data.exists():
            return False
        with self._lock():
            if running := self._is_running():
                self._run("pg_ctl", "stop", "--mode=fast")
                shutil.rmtree(self._socket.parent, ignore_errors=True)
        return running

    @property
    def _socket(self) -> Path:
        # Socket paths are limited to about 100 bytes, so it cannot sit in the workspace. The inode tells a
        # new workspace from a deleted one of the same name whose server has not yet noticed.
        name = hashlib.sha256(os.fsencode(f"{self._data}:{self._data.stat().st_ino}")).hexdigest()[:16]
        base = tempfile.gettempdir() if os.name == "nt" else "/tmp"
        return Path(base, f"entrelinhas-{name}", f".s.PGSQL.{PORT}")

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        try:
            self._settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            return FileLock(self._settings.home / "postgres.lock").acquire()
        except OSError as error:
            raise DatabaseError(
                f"{self._settings.home} cannot be used as the workspace ({error.strerror}). "
                "Pass --home with a folder that you can write to."
            ) from error

    def _create(self) -> None:
        # Built aside, so that an interrupted first start leaves no half-made database.
        draft = self._data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private(draft)
        locale = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
        access = ("--username=entrelinhas", "--auth-local=trust", "--auth-host=reject")
        self._run("initdb", *locale, *access, folder=draft)
        draft.rename(self._data)

    def _is_running(self) -> bool:
        return self._run("pg_ctl", "status", check=False)

    def _run(self, program: str, *arguments: str, folder: Path | None = None, check: bool = True) -> bool:
        from entrelinhas.schema.binaries import installed_binaries

        folder = folder or self._data
        binaries = self._settings.postgres_bin or installed_binaries()
        account = self._account()
        # The child enters the folder before it drops root, so the folders above it can stay closed.
        data = "/proc/self/cwd" if account and sys.platform == "linux" else str(folder)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        # Output goes to a file because the server would inherit a pipe, and keep it open.
        with tempfile.TemporaryFile() as output:
            try:
                code = subprocess.call(
                    [binaries / program, *arguments],
                    cwd=folder,
                    env=environment | {"PGDATA": data, "LC_ALL": "C"},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                    **account,
                )
            except OSError as error:
                raise DatabaseError(
                    f"{binaries / program} cannot be run ({error.strerror}). Set ENTRELINHAS_POSTGRES_BIN "
                    "to the bin folder of a Postgres 17 or later that has pgvector."
                ) from error
            if check and code:
                output.seek(0)
                said = " ".join(output.read().decode(errors="replace").split())[-500:]
                raise DatabaseError(f"{program} failed: {said} The log is {folder / 'server.log'}.")
        return code == 0

    def _account(self) -> dict[str, Any]:
        """The subprocess arguments that drop root, which Postgres refuses to run as."""
        if sys.platform == "win32" or os.geteuid() != 0:
            return {}
        import pwd

        try:
            user = pwd.getpwnam(self._settings.postgres_user)
        except KeyError:
            raise DatabaseError(
                f"There is no user {self._settings.postgres_user!r} to run Postgres as. "
                "Set ENTRELINHAS_POSTGRES_USER to an unprivileged account."
            ) from None
        return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def _make_private(self, folder: Path) -> None:
        if not os.path.lexists(folder):
            folder.mkdir(mode=0o700)
            if account := self._account():
                shutil.chown(folder, account["user"], account["group"])
        self._check_private(folder)

    def _check_private(self, folder: Path) -> None:
        if sys.platform == "win32":
            return
        found = folder.lstat()
        owner = self._account().get("user", os.geteuid())
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != owner or found.st_mode & 0o077:
            raise DatabaseError(
                f"{folder} is open to other users, or belongs to one. Delete it and try again."
            )
