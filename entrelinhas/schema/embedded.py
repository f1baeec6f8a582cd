"""The workspace's own Postgres: started on demand, and reached through a private socket."""

import hashlib
import os
import re
import shutil
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from urllib.parse import quote

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.programs import Programs
from entrelinhas.settings import Settings

PORT = 5432
CONFIGURATION = {
    "shared_buffers": "256MB",
    "max_wal_size": "2GB",
    # A recycled segment would keep the text of a removed essay.
    "wal_recycle": "off",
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
        self._programs = Programs(settings, self._data)
        self._pid_file = self._data / "postmaster.pid"
        self._port_file = settings.home / "postgres.port"

    @property
    def open_port(self) -> int | None:
        """The port on which roles with a password may connect from this machine."""
        return int(self._port_file.read_text(encoding="ascii")) if self._port_file.exists() else None

    def url(self) -> str | None:
        """Where the server listens when it runs; None if it has no socket now."""
        if not self._data.exists() or not self._socket.exists():
            return None
        self._programs.check_private(self._socket.parent)
        folder = quote(str(self._socket.parent))
        return f"postgresql://entrelinhas@/postgres?host={folder}&port={self.open_port or PORT}"

    def start(self) -> None:
        """Safe to call from several processes at once, and when the server already runs."""
        with self._lock():
            if not self._data.exists():
                self._create()
            if self._data.stat().st_uid == 0:
                self._programs.hand_over(self._data)
            self._bury_zombie()
            if self._is_running():
                if self._socket.exists():
                    return
                # The workspace was moved, or the temporary folder emptied, under the running server.
                self._run("pg_ctl", "stop", "--mode=fast")
            self._check_major()
            self._programs.make_private(self._socket.parent)
            network = {
                "listen_addresses": "localhost" if self.open_port else "",
                "port": self.open_port or PORT,
            }
            options = " ".join(f"-c {name}={value}" for name, value in (CONFIGURATION | network).items())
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

    def is_draining(self) -> bool:
        """After a crash, Postgres refuses to start until the old server's last process has gone."""
        with suppress(OSError), (self._data / "server.log").open("rb") as log:
            log.seek(max(log.seek(0, os.SEEK_END) - 400, 0))
            return bool(re.search(rb"still in use|already exists|terminat", log.read()))
        return False

    def listen(self, port: int) -> None:
        """Restarts the server with this port open, now and at later starts. 0 closes it."""
        self.stop()
        with self._lock():
            self._port_file.unlink(missing_ok=True)
            if port:
                self._port_file.write_text(str(port), encoding="ascii")
        try:
            self.start()
        except DatabaseError as error:
            self._port_file.unlink(missing_ok=True)
            raise DatabaseError(f"Postgres cannot listen on port {port}. Try another.") from error

    @property
    def _socket(self) -> Path:
        # Socket paths are limited to about 100 bytes, so it cannot sit in the workspace. The inode tells a
        # new workspace from a deleted one of the same name whose server has not yet noticed.
        name = hashlib.sha256(os.fsencode(f"{self._data}:{self._data.stat().st_ino}")).hexdigest()[:16]
        base = tempfile.gettempdir() if os.name == "nt" else "/tmp"
        return Path(base, f"entrelinhas-{name}", f".s.PGSQL.{self.open_port or PORT}")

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
        self._programs.make_draft(draft)
        locale = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8")
        access = ("--username=entrelinhas", "--auth-local=trust", "--auth-host=scram-sha-256")
        self._programs.run(draft, "initdb", *locale, *access)
        self._programs.hand_over(draft)
        draft.rename(self._data)

    def _is_running(self) -> bool:
        if not self._pid_file.exists():
            return False
        try:
            self._run("pg_ctl", "status")
        except DatabaseError:
            return False
        return True

    def _bury_zombie(self) -> None:
        """In a container with no init process, a killed server stays listed, and so seems alive."""
        import psutil

        with suppress(OSError, ValueError, psutil.Error):
            pid = int(self._pid_file.read_text(errors="replace").partition("\n")[0])
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                self._pid_file.unlink()
                Path(f"{self._socket}.lock").unlink()

    def _check_major(self) -> None:
        written = (self._data / "PG_VERSION").read_text(encoding="ascii").strip()
        installed = re.findall(r"\d+", self._run("pg_ctl", "--version"))[0]
        if written != installed:
            raise DatabaseError(
                f"{self._data} was written by Postgres {written}, and this is Postgres {installed}. It was "
                f"left untouched. Set ENTRELINHAS_POSTGRES_BIN to the bin folder of a Postgres {written} "
                "with pgvector and run `entrelinhas db backup FILE`; then unset it and run "
                "`entrelinhas --home NEW_FOLDER db restore FILE`."
            )

    def _run(self, program: str, *arguments: str) -> str:
        return self._programs.run(self._data, program, *arguments)
