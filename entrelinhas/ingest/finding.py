"""Finds the files that a user means: named, in folders, under a pattern, in zip archives or at a URL."""

import glob
import logging
import os
import zipfile
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from entrelinhas.errors import InputError
from entrelinhas.ingest.archives import list_archive
from entrelinhas.ingest.downloads import download, is_url
from entrelinhas.ingest.file import SENT, File, local_file
from entrelinhas.translation import Message

log = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]
Given = PathLike | File

ARCHIVE = ".zip"
HIDDEN = (".", "~$", "__MACOSX")
# Work that a student may hand in and that cannot be read must not go missing in silence.
PHOTOS = (".jpg", ".jpeg", ".png", ".heic")
UNREADABLE = (".doc", ".rtf", ".pages", ".gdoc", ".mobi", ".rar", ".7z")


def find_files(given: Iterable[Given], suffixes: Collection[str], problems: list[str]) -> Iterator[File]:
    formats = ", ".join(sorted(suffixes))
    for each in given:
        try:
            found = locate(each, suffixes, warns_of_photos=True)
        except InputError as error:
            problems.append(str(error))
            continue
        if not found:
            problems.append(f"{each}: it has no {formats} file.")
        for packed in found:
            for file in _unpack(packed, suffixes, problems):
                if file.suffix in suffixes:
                    yield file
                else:
                    problems.append(
                        Message(
                            "{file}: this format is not read. Save it as one of {formats}.",
                            file=file,
                            formats=formats,
                        )
                    )


def locate(given: Given, suffixes: Collection[str], warns_of_photos: bool = False) -> list[File]:
    """What a name stands for, with archives still packed."""
    if isinstance(given, File):
        return [given]
    if is_url(given):
        return [download(str(given))]
    path = Path(given).expanduser()
    if path.is_file():
        return [local_file(path.resolve())]
    if path.is_dir():
        root, pattern = path, "**/*"
    elif (root := fixed_part(path)) != path and root.is_dir():
        pattern = str(path.relative_to(root))
    else:
        raise InputError(f"{given}: there is no such file or folder.")
    root = root.resolve()
    names = sorted(map(Path, glob.iglob(pattern, root_dir=root, recursive=True)))  # noqa: PTH207
    return _wanted(
        [local_file(root / name, name.parts) for name in names if (root / name).is_file()],
        suffixes,
        warns_of_photos,
    )


def one_file(given: Given) -> File:
    """A file given in an option."""
    if not isinstance(given, File) and not is_url(given) and not Path(given).expanduser().is_file():
        raise InputError(f"{given}: there is no such file.")
    return locate(given, ())[0]


def fixed_part(pattern: Path) -> Path:
    """The folders before the first wildcard."""
    return next(
        each for each in (pattern, *pattern.parents) if each.exists() or not glob.has_magic(str(each))
    )


def is_gone(origin: str) -> bool:
    """Whether a file that was once loaded is no longer where it was."""
    if is_url(origin) or origin.startswith(SENT) or Path(origin).exists():
        return False
    archive = next((each for each in Path(origin).parents if each.is_file()), None)
    if archive is None or not zipfile.is_zipfile(archive):
        return True
    return origin not in _members(archive, local_file(archive).signature)


@lru_cache(maxsize=4)
def _members(archive: Path, _signature: str) -> set[str]:
    return {member.origin for member in list_archive(local_file(archive))}


def _unpack(file: File, suffixes: Collection[str], problems: list[str]) -> list[File]:
    if file.suffix != ARCHIVE:
        return [file]
    try:
        members = _wanted(list_archive(file), suffixes, warns_of_photos=True)
    except InputError as error:
        problems.append(str(error))
        return []
    if not members:
        formats = ", ".join(sorted(suffixes))
        problems.append(Message("{file}: the archive has no {formats} file.", file=file, formats=formats))
    return members


def _wanted(files: list[File], suffixes: Collection[str], warns_of_photos: bool) -> list[File]:
    visible = [file for file in files if not any(part.startswith(HIDDEN) for part in file.parts)]
    if warns_of_photos and (photos := sum(file.suffix in PHOTOS for file in visible)):
        log.warning("Images are not read, so %d were skipped.", photos)
    return [file for file in visible if file.suffix in (*suffixes, ARCHIVE, *UNREADABLE)]
