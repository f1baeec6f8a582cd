"""Finds the files that a user means: named, in folders, under a pattern, in zip archives or at a URL."""

import glob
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

PathLike = str | os.PathLike[str]
Given = PathLike | File

ARCHIVE = ".zip"
HIDDEN = (".", "~$", "__MACOSX")
JUNK = ("thumbs.db", "desktop.ini", "icon\r")
UNFINISHED = (".tmp", ".part", ".crdownload")
PHOTOS = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".png",
    ".heic",
    ".heif",
    ".webp",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".avif",
)
SHORTCUTS = (".gdoc", ".gsheet", ".url", ".webloc", ".lnk")
# Named even among books, whose folders are full of covers and style sheets that are not.
UNREADABLE = (".doc", ".rtf", ".pages", ".gdoc", ".mobi", ".azw3", ".djvu", ".rar", ".7z")


def find_files(
    given: Iterable[Given], suffixes: Collection[str], problems: list[str], names_all: bool = True
) -> Iterator[File]:
    """Any other file goes in `problems`. Without `names_all`, one that could not hold a text does not."""
    formats = ", ".join(sorted(suffixes))
    for each in given:
        try:
            found = locate(each, suffixes, names_all)
        except InputError as error:
            problems.append(str(error))
            continue
        if not found:
            problems.append(Message("{file}: it has no {formats} file.", file=each, formats=formats))
        for packed in found:
            for file in _unpack(packed, suffixes, problems, names_all):
                if file.suffix in suffixes and not _is_folder(file):
                    yield file
                else:
                    problems.append(_why_not(file, formats))


def locate(given: Given, suffixes: Collection[str], names_all: bool = True) -> list[File]:
    """What a name stands for, with archives still packed. A folder that cannot be opened is among them."""
    if isinstance(given, File):
        return [given]
    if is_url(given):
        return [download(str(given))]
    path = Path(given).expanduser()
    if os.path.isfile(path):  # noqa: PTH113
        return [local_file(path.resolve())]
    if os.path.isdir(path):  # noqa: PTH112
        root, pattern = path, "**/*"
    elif (root := fixed_part(path)) != path and root.is_dir():
        pattern = str(path.relative_to(root))
    else:
        raise InputError(f"{given}: there is no such file or folder.")
    if _fault(root := root.resolve()):
        return [local_file(root)]
    names = sorted(map(Path, glob.iglob(pattern, root_dir=root, recursive=True)))  # noqa: PTH207
    # A pattern passes over a folder that it cannot open, so the folders on its way are tried too.
    on_the_way = (glob.iglob(f"{each}/", root_dir=root, recursive=True) for each in Path(pattern).parents)  # noqa: PTH207
    closed = {Path(name) for each in on_the_way for name in each if _fault(root / name)}
    kept = closed | {name for name in names if _is_file_or_lost(root / name)}
    return _wanted([local_file(root / name, name.parts) for name in sorted(kept)], suffixes, names_all)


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


def _unpack(file: File, suffixes: Collection[str], problems: list[str], names_all: bool) -> list[File]:
    if file.suffix != ARCHIVE:
        return [file]
    try:
        members = _wanted(list_archive(file), suffixes, names_all)
    except InputError as error:
        problems.append(str(error))
        return []
    if not members:
        formats = ", ".join(sorted(suffixes))
        problems.append(Message("{file}: the archive has no {formats} file.", file=file, formats=formats))
    return members


def _wanted(files: list[File], suffixes: Collection[str], names_all: bool) -> list[File]:
    return [
        file
        for file in files
        if not any(part.startswith(HIDDEN) for part in file.parts)
        and not (file.parts[-1].lower() in JUNK or file.suffix in UNFINISHED)
        and (names_all or file.suffix in (*suffixes, ARCHIVE, *UNREADABLE) or _is_folder(file))
    ]


def _is_file_or_lost(path: Path) -> bool:
    """A broken link is kept, so that reading it says what is wrong."""
    return os.path.isfile(path) or not os.path.exists(path)  # noqa: PTH110, PTH113


def _is_folder(file: File) -> bool:
    return file.path is not None and os.path.isdir(file.path)  # noqa: PTH112


def _fault(folder: Path) -> OSError | None:
    try:
        os.scandir(folder).close()
    except OSError as error:
        return error
    return None


def _why_not(file: File, formats: str) -> str:
    if file.path and _is_folder(file) and (fault := _fault(file.path)):
        return str(file.unavailable(fault))
    if file.suffix in PHOTOS:
        return Message("{file}: it is an image, and only typed text is read. Type it in.", file=file)
    if file.suffix in SHORTCUTS:
        return Message("{file}: it is only a link to a document. Download the document itself.", file=file)
    if file.suffix == ARCHIVE:
        return Message("{file}: an archive inside another is not opened. Unpack it first.", file=file)
    if not file.suffix[1:].isalnum():
        return Message(
            "{file}: its name has no extension to tell its format. Add one of {formats}.",
            file=file,
            formats=formats,
        )
    return Message(
        "{file}: this format is not read. Save it as one of {formats}.", file=file, formats=formats
    )
