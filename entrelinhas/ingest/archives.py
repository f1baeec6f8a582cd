"""The files inside a zip archive."""

import zipfile
from collections import defaultdict
from contextlib import ExitStack
from functools import cache, partial
from pathlib import PurePosixPath
from typing import IO

from entrelinhas.ingest.file import MEGABYTE, File, decode_name

LARGEST_UNPACKED = 4096 * MEGABYTE
NAMED_IN_UTF8 = 0x800


def list_archive(file: File) -> list[File]:
    with file.reading() as stream:
        listed = file.open_archive(stream, LARGEST_UNPACKED).filelist
    keeper = _Keeper(file)
    folders: dict[tuple[str, ...], list[File]] = defaultdict(list)
    for member in listed:
        # Windows and macOS both write accented names without saying how.
        name = (
            member.filename
            if member.flag_bits & NAMED_IN_UTF8
            else decode_name(member.filename.encode("cp437"), "cp850")
        )
        if not member.is_dir() and (parts := PurePosixPath(name.replace("\\", "/").lstrip("/")).parts):
            beside = folders[parts[:-1]]
            origin = "/".join([file.origin, *parts])
            beside.append(
                File(origin, parts, member.file_size, "", partial(keeper.open, member), beside.copy)
            )
    return sorted((each for folder in folders.values() for each in folder), key=lambda each: each.parts)


class _Keeper:
    """Opens an archive once for all its members, and closes it when they have been dropped."""

    def __init__(self, file: File) -> None:
        self._stack = stack = ExitStack()
        self._archive = cache(lambda: zipfile.ZipFile(stack.enter_context(file.open())))

    def open(self, member: zipfile.ZipInfo) -> IO[bytes]:
        return self._archive().open(member)

    def __del__(self) -> None:
        self._stack.close()
