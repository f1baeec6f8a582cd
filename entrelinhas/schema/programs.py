"""Runs Postgres's programs as a user that it accepts, in folders that only that user can enter."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from entrelinhas.errors import DatabaseError
from entrelinhas.settings import Settings


class Programs:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def run(self, folder: Path, program: str, *arguments: str) -> str:
        """Returns what the program printed."""
        from entrelinhas.schema.binaries import installed_binaries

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
            output.seek(0)
            said = " ".join(output.read().decode(errors="replace").split())[-500:]
        if code:
            raise DatabaseError(f"{program} failed: {said} The log is {folder / 'server.log'}.")
        return said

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

    def make_private(self, folder: Path) -> None:
        if not os.path.lexists(folder):
            folder.mkdir(mode=0o700)
            if account := self._account():
                shutil.chown(folder, account["user"], account["group"])
        self.check_private(folder)

    def check_private(self, folder: Path) -> None:
        if sys.platform == "win32":
            return
        found = folder.lstat()
        owner = self._account().get("user", os.geteuid())
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != owner or found.st_mode & 0o077:
            raise DatabaseError(
                f"{folder} is open to other users, or belongs to one. Delete it and try again."
            )
