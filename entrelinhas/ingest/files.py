"""Finds the files that a user means, and reads them as text."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from bs4.dammit import UnicodeDammit

from entrelinhas.errors import InputError

PathLike = str | os.PathLike[str]

LARGEST_FILE = 1 << 30


def find_files(paths: Iterable[PathLike], suffixes: Collection[str], problems: list[str]) -> Iterator[Path]:
    """The files named, and those of a known format in the folders named, at any depth."""
    formats = ", ".join(sorted(suffixes))
    for given in paths:
        path = Path(given).expanduser().resolve()
        if path.is_dir():
            files = [
                each for each in sorted(path.rglob("*")) if each.is_file() and not _is_hidden(each, path)
            ]
            known = [each for each in files if each.suffix.lower() in suffixes]
            if not known:
                problems.append(f"{given}: the folder has no {formats} file.")
            yield from known
        elif not path.exists():
            problems.append(f"{given}: there is no such file or folder.")
        elif path.suffix.lower() not in suffixes:
            problems.append(f"{given}: this format is not read. Save it as one of {formats}.")
        else:
            yield path


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""
    try:
        if (size := path.stat().st_size) > largest:
            raise InputError(f"{path}: it has {size:,} bytes, and the limit is {largest:,}. Split it.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: it cannot be read ({error.strerror}).") from error
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text[:1000] and text.count("\0") > 2:
        raise InputError(f"{path}: it is not text. Save it as plain text, in UTF-8.")
    return text


def _is_hidden(path: Path, root: Path) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(root).parts)
