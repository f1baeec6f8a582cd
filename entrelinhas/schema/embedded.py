"""The workspace's own Postgres: started on demand, and reached through a private socket."""

import hashlib
import logging
import os
import re
import shutil
import socket
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from urllib.parse import quote

from entrelinhas.errors import DatabaseError
from entrelinhas.files import make_private_folder
from entrelinhas.schema import postmaster
from entrelinhas.schema.faults import log_tail
from entrelinhas.schema.programs import Programs, in_ascii
from entrelinhas.settings import Settings

log = logging.getLogger(__name__)

PORT = 5432
BUILTIN_LOCALE = ("--locale-provider=builtin", "--builtin-locale=C.UTF-8")
SYSTEM_LOCALE = ("--lc-ctype=en-US" if os.name == "nt" else "--lc-ctype=C.UTF-8",)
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
        self.data = settings.home / "postgres"
        self._programs = Programs(settings, self.data)
        self._port_file = settings.home / "postgres.port"

    @property
    def open_port(self) -> int | None:
        """The port on which roles with a password may connect from this machine."""
        return int(self._port_file.read_text(encoding="ascii")) if self._port_file.exists() else None

    def url(self) -> str | None:
        """Where the server listens when it runs; None if it has no socket now."""
        if not self.data.exists() or not os.path.lexists(self._socket):
            return None
        self._programs.check_private(self._socket.parent)
        folder = quote(str(self._socket.parent))
        return f"postgresql://entrelinhas@/postgres?host={folder}&port={self.open_port or PORT}"

    def start(self) -> None:
        """Safe to call from several processes at once, and when the server already runs."""
        with self._lock():
            if not self.data.exists():
                self._create()
            if self.data.stat().st_uid == 0:
                self._programs.hand_over(self.data)
            if postmaster.is_running(self.data):
                if os.path.lexists(self._socket):
                    return
                # The workspace was moved, or the temporary folder emptied, under the running server.
                self._run("pg_ctl", "stop", "--mode=fast")
            self._check_major()
            self._programs.make_private(self._socket.parent)
            postmaster.clear_stale_files(self.data, Path(f"{self._socket}.lock"))
            network = {"listen_addresses": self._addresses(), "port": self.open_port or PORT}
            options = " ".join(f"-c {name}={value}" for name, value in (CONFIGURATION | network).items())
            options += f' -k "{self._socket.parent}"'
            self._run("pg_ctl", "start", "--timeout=600", "--log=server.log", f"--options={options}")

    def stop(self) -> bool:
        """Returns whether the server was running."""
        if not self.data.exists():
            return False
        with self._lock():
            if running := postmaster.is_running(self.data):
                self._run("pg_ctl", "stop", "--mode=fast")
                shutil.rmtree(self._socket.parent, ignore_errors=True)
        return running

    def is_draining(self) -> bool:
        """After a crash, Postgres refuses to start until the old server's last process has gone."""
        return bool(re.search("still in use|already exists|terminat", log_tail(self.data, 400)))

    def listen(self, port: int) -> None:
        """Restarts the server with this port open, now and at later starts. 0 closes it."""
        self.stop()
        if port and not _is_free(port):
            raise DatabaseError(f"Postgres cannot listen on port {port}. Try another.")
        with self._lock():
            self._port_file.unlink(missing_ok=True)
            if port:
                self._port_file.write_text(str(port), encoding="ascii")
        self.start()

    @property
    def _socket(self) -> Path:
        # Socket paths are limited to about 100 bytes, so it cannot sit in the workspace. The inode tells a
        # new workspace from a deleted one of the same name whose server has not yet noticed.
        name = hashlib.sha256(os.fsencode(f"{self.data}:{self.data.stat().st_ino}")).hexdigest()[:16]
        base = in_ascii(Path(tempfile.gettempdir())) if os.name == "nt" else "/tmp"
        return Path(base, f"entrelinhas-{name}", f".s.PGSQL.{self.open_port or PORT}")

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        try:
            make_private_folder(self._settings.home)
            return FileLock(self._settings.home / "postgres.lock").acquire()
        except OSError as error:
            raise DatabaseError(
                f"{self._settings.home} cannot be used as the workspace ({error.strerror}). "
                "Pass --home with a folder that you can write to."
            ) from error

    def _create(self) -> None:
        # Built aside, so that an interrupted first start leaves no half-made database.
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self._programs.make_draft(draft)
        # Text sorts by code point, and lower('É') is 'é' whatever the user's language.
        letters = BUILTIN_LOCALE if self._major(draft) >= 17 else SYSTEM_LOCALE
        locale = ("--encoding=UTF8", "--locale=C", *letters)
        access = ("--username=entrelinhas", "--auth-local=trust", "--auth-host=scram-sha-256")
        self._programs.run(draft, "initdb", *locale, *access)
        self._programs.hand_over(draft)
        draft.rename(self.data)

    def _addresses(self) -> str:
        if self.open_port and not _is_free(self.open_port):
            log.warning(
                "Another program, or the workspace that this one is a copy of, has port %d, so readers "
                "cannot use it. Choose another with `entrelinhas db reader --port`.", self.open_port,
            )  # fmt: skip
            return ""
        return "localhost" if self.open_port else ""

    def _major(self, folder: Path) -> int:
        return int(re.findall(r"\d+", self._programs.run(folder, "pg_ctl", "--version"))[0])

    def _check_major(self) -> None:
        written, installed = int((self.data / "PG_VERSION").read_bytes()), self._major(self.data)
        if written != installed:
            raise DatabaseError(
                f"{self.data} was written by Postgres {written}, and this is Postgres {installed}. It was "
                f"left untouched. Set ENTRELINHAS_POSTGRES_BIN to the bin folder of a Postgres {written} "
                "with pgvector and run `entrelinhas db backup FILE`; then unset it and run "
                "`entrelinhas --home NEW_FOLDER db restore FILE`."
            )

    def _run(self, program: str, *arguments: str) -> str:
        return self._programs.run(self.data, program, *arguments)


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False
