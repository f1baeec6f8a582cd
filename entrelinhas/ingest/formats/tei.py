"""Reads a book in TEI."""

import re

from bs4 import BeautifulSoup, Tag

from entrelinhas.errors import InputError
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.blocks import as_line, block_lines
from entrelinhas.ingest.formats.documents import LARGEST_TEXT, Document
from entrelinhas.translation import Message

NOT_TEXT = (
    "note, fw, figure, del, surplus, gap, wit, witDetail, titlePage, ref[type=note], ref[type=noteAnchor], "
    "div[type=titlepage], div[type=notes], div[type=contents]"
)
# Of the readings that an editor offers, the first of these is the text.
PREFERRED = ("lem", "corr", "orig", "abbr", "rdg")


def read_tei(file: File) -> Document:
    with file.reading(LARGEST_TEXT) as stream:
        tei = BeautifulSoup(stream.read(), "xml")
    if (text := tei.select_one("TEI > text")) is None:
        raise InputError(Message("{file}: it is XML but not TEI. Save the book as text or HTML.", file=file))
    # Of the header's many dates, only this one is the work's.
    year = re.search(r"\b\d{4}\b", as_line(tei.select_one("bibl[type=firstEdition] > date")) or "")
    title = as_line(tei.select_one("titleStmt > title[type=main]") or tei.select_one("titleStmt > title"))
    return Document(_text(text), title=title, author=_author(tei), year=int(year[0]) if year else None)


def _text(root: Tag) -> str:
    for aside in root.select(NOT_TEXT):
        aside.extract()
    for readings in root.select("app, choice"):
        offered = (readings.find(name, recursive=False) for name in PREFERRED)
        if chosen := next(filter(None, offered), None) or readings.find(PREFERRED) or readings.find():
            readings.replace_with(chosen)
    return block_lines(root)


def _author(tei: Tag) -> str | None:
    if (author := tei.select_one("titleStmt > author")) is None:
        return None
    if full := author.select_one("name[type=full]"):
        return as_line(full)
    if author.find("forename") and author.find("surname"):
        parts = (each for name in ("forename", "nameLink", "surname") for each in author.find_all(name))
        return " ".join(filter(None, map(as_line, parts)))
    for aside in author.select("idno, note, date"):
        aside.extract()
    return as_line(author.find(("persName", "name")) or author)
