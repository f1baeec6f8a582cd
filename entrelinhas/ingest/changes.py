"""Finds the files of a source that are new or changed, and finished."""

import time
from collections.abc import Iterator, Mapping

import psutil

from entrelinhas.ingest.books.loader import BookLoader
from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.downloads import download, is_url, label
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.file import File, local_file
from entrelinhas.ingest.finding import locate

SETTLE_SECONDS = 3.0

Loader = EssayLoader | BookLoader
Signatures = Mapping[str, str]
"""By the digest of each file's origin."""


def signature(file: File, loader: Loader) -> str:
    """It covers the files of prompts or metadata that this one is read with."""
    return "\n".join(each.signature for each in (file, *loader.companions(file)))


def list_source(location: str, loader: Loader, known: Signatures) -> list[File]:
    if not is_url(location):
        return locate(location, loader.suffixes, names_all=isinstance(loader, EssayLoader))
    before = known.get(digest(label(location)), "")
    file = download(location, before.partition("\n")[0])
    # The body was not fetched, and is needed after all if a companion has changed.
    return [download(location) if not file.size and signature(file, loader) != before else file]


def changed(files: list[File], loader: Loader, known: Signatures) -> Iterator[File]:
    fresh = [file for file in files if known.get(digest(file.origin)) != signature(file, loader)]
    busy: set[str] = set()
    if any(file.path for file in fresh):
        time.sleep(SETTLE_SECONDS)
        busy = _being_written()
    return (
        file for file in fresh if all(_is_settled(each, busy) for each in (file, *loader.companions(file)))
    )


def _is_settled(file: File, busy: set[str]) -> bool:
    return not file.path or (str(file.path) not in busy and local_file(file.path).signature == file.signature)


def _being_written() -> set[str]:
    """The files that a program on this machine has open for writing alone. Only Linux tells."""
    processes = psutil.process_iter(["open_files"]) if psutil.LINUX else ()
    opened = (each for process in processes for each in process.info["open_files"] or ())
    return {each.path for each in opened if each.mode in ("w", "a")}
