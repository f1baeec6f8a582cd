"""Citations in the style of ABNT: NBR 10520 in the text, and NBR 6023 among the references."""

import re
from typing import NamedTuple

from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.books.pages.reader import Book

# A surname that ends in one of these takes in the word before it.
SECOND_HALVES = {"filho", "filha", "junior", "jr", "neto", "netto", "neta", "sobrinho", "branco"}
ARTICLES = {"o", "a", "os", "as", "um", "uma"}
NUMBERED = re.compile(r"(?i:cap[ií]tulo\s+|cap\.\s*)([^\s.:—–-]+)|([IVXLC]+\b|\d+(?=\s*(?:[.:—–-]|$)))")
ROMAN = re.compile("[IVXLCDM]+")
EDITION = {
    "place": ("place", "city", "local", "cidade"),
    "publisher": ("publisher", "editora"),
    "year": ("edition_year", "ano da edicao", "ano_da_edicao"),
}


class Reference(NamedTuple):
    author: str
    title: str
    """In bold, where there is an author."""
    imprint: str


def reference(book: Book) -> Reference:
    place, publisher = _stated(book, "place"), _stated(book, "publisher")
    source = f"{place or '[S. l.]'}: {publisher or '[s. n.]'}" if place or publisher else "[S. l.: s. n.]"
    imprint = f"{source}, {_year(book)}."
    if not book.author:
        lead = _title_lead(book.title)
        return Reference("", lead.upper() + book.title.removeprefix(lead), imprint)
    surname, given = _names(book.author)
    return Reference(", ".join(filter(None, (surname.upper(), given))).rstrip(".") + ".", book.title, imprint)


def in_text(book: Book, part: str | None, chapter: str | None) -> str:
    """Such as "(Guimarães, 1875, cap. II)"."""
    lead = _title_lead(book.title)
    who = _names(book.author)[0] if book.author else lead + " [...]" * (lead != book.title)
    return f"({', '.join(filter(None, (who, _year(book), place_in_book(part, chapter))))})"


def place_in_book(part: str | None, chapter: str | None) -> str:
    """A numbered part or chapter is given by its number alone."""
    if (numbered := NUMBERED.match(part or "")) and numbered[2]:
        part = f"parte {numbered[2]}"
    if numbered := NUMBERED.match(chapter or ""):
        number = numbered[1] or numbered[2]
        chapter = f"cap. {number if ROMAN.fullmatch(number) else number.lower()}"
    return ", ".join(filter(None, (part, chapter)))


def quotation(sentence: str) -> str:
    """Its full stop goes after the citation, and its own quotation marks become single ones."""
    text = " ".join(sentence.split()).translate(str.maketrans('“”"', "‘’'"))
    return f"“{text if text.endswith('..') else text.removesuffix('.')}”"


def _names(author: str) -> tuple[str, str]:
    """The surname, and the rest."""
    if "," in author:
        surname, _, given = author.partition(",")
        return surname.strip(), given.strip()
    words = author.split()
    taken = 2 if fold(words[-1]).rstrip(".") in SECOND_HALVES else 1
    return " ".join(words[-taken:]), " ".join(words[:-taken])


def _title_lead(title: str) -> str:
    """Its first word, with any article before it."""
    words = title.split()
    return " ".join(words[: 2 if words[0].lower() in ARTICLES else 1])


def _year(book: Book) -> str:
    return _stated(book, "year") or str(book.year or "[s. d.]")


def _stated(book: Book, what: str) -> str:
    """What the metadata says of the edition."""
    names = set(map(fold, EDITION[what]))
    return next((str(value) for name, value in book.metadata.items() if value and fold(name) in names), "")
