"""A file, wherever it is: on disk, inside a zip archive, or downloaded. Nothing is unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from bs4.dammit import UnicodeDammit

from entrelinhas.errors import InputError, UnavailableError
from entrelinhas.translation import Message

MEGABYTE = 1 << 20
LARGEST_FILE = 2048 * MEGABYTE
MOST_MEMBERS = 200_000
# Starts the origin of what was sent to the workbench or the API, and is on no disk.
SENT = "sent:"
ENCODINGS = ["utf-8", "cp1252"]
# Accented letters inside a word, as Windows writes them, and as DOS and the old Macintosh do.
WINDOWS_ACCENT = re.compile(rb"[a-z][\xe1\xe3\xe7\xe9\xea\xed\xf3\xf5]{1,2}[a-z]")
OTHER_ACCENT = re.compile(rb"[A-Za-z][\x82\x83\x87\x88\x8b\x8d\x8e\x90\xa1\xa2\xc6]{1,2}[a-z]")


@dataclass(frozen=True)
class File:
    origin: str
    """The full path or the URL, as stored and shown."""
    parts: tuple[str, ...]
    """Its path from the folder or archive that the user named."""
    size: int
    signature: str
    """Changes when the file does."""
    open: Callable[[], AbstractContextManager[IO[bytes]]] = field(repr=False)
    siblings: Callable[[], Sequence["File"]] = field(default=tuple, repr=False)
    path: Path | None = None
    """Where it is, if it is a file of its own on disk."""

    def __str__(self) -> str:
        return self.origin

    @property
    def stem(self) -> str:
        return PurePosixPath(self.parts[-1]).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.parts[-1]).suffix.lower()

    @contextmanager
    def reading(self, largest: int = LARGEST_FILE) -> Iterator[IO[bytes]]:
        """Whatever a format's library raises in this block becomes a message about the file."""
        if self.size > largest:
            raise InputError(
                Message(
                    "{file}: it has {size:,} bytes, and the limit is {limit:,}. Split it.",
                    file=self,
                    size=self.size,
                    limit=largest,
                    megabytes=largest // MEGABYTE,
                )
            )
        try:
            with self.open() as stream:
                yield stream
        except (InputError, MemoryError, ImportError):
            raise
        except UnicodeDecodeError as error:
            raise InputError(
                Message("{file}: it mixes text encodings. Save it again in UTF-8.", file=self)
            ) from error
        except Exception as error:
            if isinstance(error, OSError) and error.strerror:
                raise self.unavailable(error) from error
            raise InputError(
                Message(
                    "{file}: it is damaged, has a password, or is not really a {suffix} file. Open it and "
                    "save it again.",
                    file=self,
                    suffix=self.suffix,
                )
            ) from error

    def unavailable(self, error: OSError) -> UnavailableError:
        is_denied = isinstance(error, PermissionError)
        cause = Message("permission is denied") if is_denied else error.strerror
        return UnavailableError(Message("{file}: it cannot be read ({cause}).", file=self, cause=cause))

    def read_text(self, largest: int) -> str:
        """UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""
        with self.reading(largest) as stream:
            return self.decode(stream.read())

    def decode(self, data: bytes) -> str:
        return self._decode(data).unicode_markup or ""

    def read_lines(self) -> Iterator[str]:
        """The same for a file of any length, whose first megabytes tell its encoding."""
        with self.reading() as stream:
            head = stream.read(4 * MEGABYTE)
            if stream.read(1):
                # No character is cut in two just before an ASCII byte at an even place.
                head = head[: next((at for at in range(len(head) - 2, 0, -2) if head[at] < 0x80), None)]
            stream.seek(0)
            lines = io.TextIOWrapper(stream, self._decode(head).original_encoding or "utf-8", newline="")
            if first := lines.readline(64 * MEGABYTE).removeprefix("\ufeff"):
                yield first
            yield from iter(partial(lines.readline, 64 * MEGABYTE), "")

    def open_archive(self, stream: IO[bytes], largest: int) -> zipfile.ZipFile:
        """Zip files, and the office formats and EPUB, which are zip files too."""
        archive = zipfile.ZipFile(stream)
        if (size := sum(member.file_size for member in archive.filelist)) > largest:
            raise InputError(
                Message(
                    "{file}: it unpacks to {size:,} bytes, and the limit is {limit:,}. Split it.",
                    file=self,
                    size=size,
                    limit=largest,
                    megabytes=largest // MEGABYTE,
                )
            )
        if len(archive.filelist) > MOST_MEMBERS:
            raise InputError(
                Message(
                    "{file}: it holds more than the limit of {limit:,} files. Split it.",
                    file=self,
                    limit=MOST_MEMBERS,
                )
            )
        return archive

    def _decode(self, data: bytes) -> UnicodeDammit:
        decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
        if (decoded.unicode_markup or "").count("\0", 0, 1000) > 2 or data.startswith((b"PK\3\4", b"%PDF-")):
            raise InputError(
                Message(
                    "{file}: it is not text. Correct its extension, or save it as text in UTF-8.", file=self
                )
            )
        is_unicode = (decoded.original_encoding or "utf").startswith("utf")
        if not is_unicode and len(OTHER_ACCENT.findall(data)) > len(WINDOWS_ACCENT.findall(data)):
            raise InputError(
                Message(
                    "{file}: its accents are in the encoding of MS-DOS or the old Macintosh. Save it again "
                    "in UTF-8, as in “CSV UTF-8”.",
                    file=self,
                )
            )
        return decoded


def local_file(path: Path, parts: tuple[str, ...] = ()) -> File:
    def siblings() -> list[File]:
        return [local_file(each) for each in sorted(path.parent.iterdir()) if each.is_file()]

    try:
        found = path.stat()
        size, signature = found.st_size, f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
    except OSError:
        # It went away after it was listed, and reading it will say so.
        size, signature = 0, ""
    names = (str(path), *(parts or [path.name]))
    origin, *shown = (decode_name(each.encode(errors="surrogateescape")) for each in names)
    return File(origin, tuple(shown), size, signature, lambda: path.open("rb"), siblings, path)


def streamed_file(origin: str, name: str, stream: IO[bytes], signature: str) -> File:
    """A download or an upload. The stream stays open, so that it can be read more than once."""

    def rewound() -> nullcontext[IO[bytes]]:
        stream.seek(0)
        return nullcontext(stream)

    return File(origin, (name,), stream.seek(0, io.SEEK_END), signature, rewound)


def decode_name(name: bytes, legacy: str = "cp1252") -> str:
    return name.decode() if name.isascii() else UnicodeDammit(name, ["utf-8", legacy]).unicode_markup or ""
