"""Writes a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from entrelinhas.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a place to write to. The result is readable by its owner alone, as it may hold personal data."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        draft.chmod(0o600)
        draft.replace(path)
