"""Makes files that ingestion reads out of what a browser or a platform sends."""

import hashlib
import io
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath
from typing import IO

from fastapi import UploadFile

from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.ingest.essays.earlier_files import ONE_ESSAY
from entrelinhas.ingest.file import SENT, File, streamed_file

# What a message about something sent starts with, and means nothing to whoever sent it.
STORED_PLACE = re.compile(rf"^{SENT}\w+/({re.escape(ONE_ESSAY)}, (line|linha) 1: )?")


def uploaded(files: Iterable[UploadFile]) -> list[File]:
    # An empty file field is sent as a file with no name.
    return [
        _as_file(PureWindowsPath(clean_line(each.filename)).name, each.file)
        for each in files
        if each.filename
    ]


def kept(file: File) -> File:
    """A copy in memory, which outlives the request and can be read many times."""
    with file.open() as stream:
        return replace(file, open=partial(io.BytesIO, stream.read()))


def one_essay(fields: Mapping[str, object], place: str | None = None) -> File:
    """Essays with ids that are sent to one `place` are versions of one another."""
    line = json.dumps({name: value for name, value in fields.items() if value is not None}, default=str)
    return _as_file(ONE_ESSAY, io.BytesIO(line.encode()), place)


def _as_file(name: str, stream: IO[bytes], place: str | None = None) -> File:
    """The place is by default the content's hash: one redacao.docx must not replace another student's."""
    digest = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    return streamed_file(f"{SENT}{place or digest[:12]}/{name}", name, stream, digest)
