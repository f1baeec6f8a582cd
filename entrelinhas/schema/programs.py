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
from entrelinhas.files import make_private_folder
from entrelinhas.schema.binaries import installed_binaries, is_root
from entrelinhas.schema.faults import NO_SPACE, DiskFullError, has_filled_disk
from entrelinhas.settings import Settings

# Debian and systemd leave this number to no account, so no other program's processes can reach the data.
UNASSIGNED_ID = 65521
NOBODY = "nobody"
LONGEST_WINDOWS_PATH = 32_767
# The server outlives the command, so neither Ctrl-C nor closing the terminal may reach it.
DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}


def account_of(folder: Path) -> dict[str, Any]:
    """The subprocess arguments that drop root for the folder's owner: Postgres refuses root."""
    if not is_root():
        return {}
    found = folder.stat()
    return {"user": found.st_uid, "group": found.st_gid, "extra_groups": []}


def in_ascii(folder: Path) -> Path:
    """On Windows, Postgres fails on a path with accents, as in C:\\Users\\João. Its short name has none."""
    if sys.platform == "win32" and not str(folder).isascii():
        import ctypes

        short = ctypes.create_unicode_buffer(LONGEST_WINDOWS_PATH)
        if ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short)):
            return Path(short.value)
    return folder


class Programs:
    def __init__(self, settings: Settings, data: Path) -> None:
        self._settings, self._data = settings, data

    def run(self, folder: Path, program: str, *arguments: str) -> str:
        """Returns what the program printed."""
        binaries = in_ascii(self._settings.postgres_bin or installed_binaries())
        account = account_of(folder)
        # The child enters the folder before it drops root, so the folders above it can stay closed.
        data = "/proc/self/cwd" if account and sys.platform == "linux" else str(in_ascii(folder))
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        # Output goes to a file because the server would inherit a pipe, and keep it open.
        with tempfile.TemporaryFile() as output:
            try:
                code = subprocess.call(
                    [binaries / program, *arguments],
                    cwd=in_ascii(folder),
                    env=environment | {"PGDATA": data, "LC_ALL": "C"},
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    **DETACHED,
                    **account,
                )
            except OSError as error:
                raise DatabaseError(
                    f"{binaries / program} cannot be run ({error.strerror}). Set ENTRELINHAS_POSTGRES_BIN "
                    "to the bin folder of a Postgres 15 or later that has pgvector."
                ) from error
            output.seek(0)
            said = " ".join(output.read().decode(errors="replace").split())
        if code and (NO_SPACE.search(said) or has_filled_disk(folder)):
            raise DiskFullError(self._data)
        if code:
            raise DatabaseError(f"{program} failed: {said[-500:]} The log is {folder / 'server.log'}.")
        return said

    def _ids(self, name: str | None) -> tuple[int, int]:
        if name is None or sys.platform == "win32":
            return UNASSIGNED_ID, UNASSIGNED_ID
        import pwd

        try:
            user = pwd.getpwnam(name)
        except KeyError:
            raise DatabaseError(
                f"There is no user {name!r} to run Postgres as. "
                "Set ENTRELINHAS_POSTGRES_USER to an unprivileged account."
            ) from None
        return user.pw_uid, user.pw_gid

    def make_draft(self, folder: Path) -> None:
        """An empty folder for initdb, which unlike the server needs a user with a name."""
        make_private_folder(folder)
        if is_root():
            shutil.chown(folder, *self._ids(self._settings.postgres_user or NOBODY))

    def hand_over(self, folder: Path) -> None:
        """Gives a new data folder, or one that root has copied, to the user that will run the server."""
        if sys.platform != "win32" and is_root():
            ids = self._ids(self._settings.postgres_user)
            # The folder itself comes last: while it is not handed over, this is done again.
            for path in (*folder.rglob("*"), folder):
                os.lchown(path, *ids)

    def make_private(self, folder: Path) -> None:
        if make_private_folder(folder) and (account := account_of(self._data)):
            shutil.chown(folder, account["user"], account["group"])
        self.check_private(folder)

    def check_private(self, folder: Path) -> None:
        if sys.platform == "win32":
            return
        found = folder.lstat()
        if (
            not stat.S_ISDIR(found.st_mode)
            or found.st_uid != self._data.stat().st_uid
            or found.st_mode & 0o077
        ):
            raise DatabaseError(
                f"{folder} is open to other users, or belongs to one. Delete it and try again."
            )
