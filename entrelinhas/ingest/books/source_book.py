"""Turns a book's file into clean text, with the title and author that the file really has."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.books.front_matter import (
    NUMBERED,
    drop_front_and_back,
    drop_gutenberg,
    is_after_a_credit,
)
from entrelinhas.ingest.cleaning import INVISIBLE, clean_line, fold
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats import documents, epub, markup, opendocument, pdf, tei, word
from entrelinhas.ingest.formats.ligatures import recover_dashes
from entrelinhas.ingest.text.pages import drop_page_furniture
from entrelinhas.ingest.text.paragraphs import find_paragraphs
from entrelinhas.translation import Message

READERS: dict[str, Callable[[File], documents.Document]] = {
    ".txt": documents.read_plain,
    ".docx": word.read_docx,
    ".odt": opendocument.read_odt,
    # The text that OCR lays over a scanned page may be white or tiny.
    ".pdf": partial(pdf.read_pdf, keeps_hidden=True),
    ".htm": markup.read_html,
    ".html": markup.read_html,
    ".xhtml": markup.read_html,
    ".epub": epub.read_epub,
    ".xml": tei.read_tei,
    ".tei": tei.read_tei,
}
PLACEHOLDER = re.compile(
    r"(?i)^microsoft |\.(docx?|rtf|pdf|txt|indd|qxd|html?)\b|project gutenberg|"
    r"^(untitled|unknown|desconhecid[oa]|sem t[íi]tulo|(word )?document[o ]*\d*|calibre|\W*)$"
)
NAME = re.compile(r"[A-ZÀ-Ý][^\W\d_]*\.?(?: (?:d[aeo]s? |e )?[A-ZÀ-Ý][^\W\d_]*\.?){1,5}")
ROLE = re.compile(r"(?i)(?:aut(?:h?ora?)?|s[ée]c\S* [IVX]+)\.?")
ARTICLES = ("o", "a", "os", "as", "um", "uma", "no", "na")


@dataclass(frozen=True)
class SourceBook:
    text: str
    """One paragraph per line."""
    original: str
    dropped: str
    description: dict[str, Any]


def read_book(file: File) -> SourceBook:
    document = READERS[file.suffix](file)
    original = document.text.replace("\r\n", "\n").replace("\r", "\n")
    if len(original) > documents.LARGEST_TEXT:
        raise documents.too_long(file, documents.LARGEST_TEXT)
    dropped: list[str] = []
    text = drop_page_furniture(drop_gutenberg(recover_dashes(original), dropped), dropped)
    paragraphs = find_paragraphs(text, document.is_wrapped, is_after_a_credit)
    paragraphs = drop_front_and_back(paragraphs, file.suffix != ".txt" or bool(dropped), dropped)
    if not any(map(str.isalpha, text := "\n".join(paragraphs))):
        raise InputError(Message("{file}: it has no text.", file=file))
    candidates = [
        _from_gutenberg(original),
        _from_properties(document),
        _from_title_page(paragraphs, file.stem),
    ]
    description = {name: value for each in reversed(candidates) for name, value in each.items() if value}
    return SourceBook(text, _storable(original), _storable("\n".join(dropped)), description)


def _storable(text: str) -> str:
    """A soft hyphen is part of what the file said, and Postgres can store it."""
    return "\xad".join(INVISIBLE.sub("", piece) for piece in text.split("\xad"))


def _from_gutenberg(text: str) -> dict[str, Any]:
    header = text[:4000] if "Project Gutenberg" in text[:4000] else ""
    return {
        name.lower(): clean_line(value) for name, value in re.findall(r"(?m)^(Title|Author) ?: (.+)", header)
    }


def _from_properties(document: documents.Document) -> dict[str, Any]:
    title, author = (
        None if PLACEHOLDER.search(line := clean_line(each or "")) else line
        for each in (document.title, document.author)
    )
    return {
        "title": title and re.sub(r"(?i)\s*[:(]\s*(edição para o )?ELTeC.*", "", title),
        "author": author and _as_spoken(author),
        "year": document.year,
    }


def _as_spoken(name: str) -> str:
    """Catalogues write "Herculano, Alexandre (1810-1877)", or "Assis, Machado de, 1839?-1908, autor"."""
    name = re.sub(r"\s*[(\[][^)\]]*[)\]]", "", name)
    pieces = [
        each.strip() for each in re.split(r",? (?:(?:ca?|fl|s[ée]c|[nm])\. ?)?[\d?]", name)[0].split(",")
    ]
    surname, *others = [each for each in pieces if each and not ROLE.fullmatch(each)] or [""]
    if not others:
        return surname
    surname = _title_case(surname) if not others[0].isupper() else surname
    return ", ".join([re.sub(r"(?<=\w{3})\.$", "", others[0]) + f" {surname}", *others[1:]])


def _from_title_page(paragraphs: list[str], stem: str) -> dict[str, Any]:
    """The first line is the title if the file's name agrees with it, or if an author follows it."""
    title, second, third, *_ = (*paragraphs[:3], "", "")
    words = [word for word in map(fold, title.split()) if len(word) > 3]
    if not words or len(title.split()) > 12 or NUMBERED.fullmatch(title) or title[-1] in ".:,":
        return {}
    name = re.sub(r"(?i)^(por|de|autora?:) ", "", second)
    is_name = (
        NAME.fullmatch(name) and name.split()[0].lower() not in ARTICLES and not NUMBERED.fullmatch(name)
    )
    author = (
        name if is_name and (name != second or (NUMBERED.fullmatch(third) and not name.isupper())) else None
    )
    is_named = sum(word in fold(stem) for word in words) * 2 >= len(words)
    return {"title": _title_case(title), "author": author} if author or is_named else {}


def _title_case(title: str) -> str:
    small = r"(?<= )(D[aeo]s?|[AO]s?|E|Em|N[ao]s?)(?= )"
    return re.sub(small, lambda word: word[0].lower(), title.title()) if title.isupper() else title
