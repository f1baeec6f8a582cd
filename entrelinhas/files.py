"""Files and folders that may hold personal data: closed to other users, and written whole or not at all."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from entrelinhas.errors import InputError


def make_private_folder(folder: Path) -> bool:
    """Returns whether it is new. Whatever is already there is left as it is."""
    try:
        folder.mkdir(mode=0o700, parents=True)
    except FileExistsError:
        return False
    if sys.platform == "win32":
        # Made "as administrator", it would be closed to the user, and so to Postgres, which drops that right.
        subprocess.run(["icacls", folder, "/grant", f"{os.getlogin()}:(OI)(CI)F"], capture_output=True)
    return True


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a place to write to. What is written there then takes the place of `path`."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        try:
            draft.replace(path)
        except PermissionError as error:
            raise InputError(
                f"{path} cannot be replaced. If Excel or another program has it open, close it and try again."
            ) from error
