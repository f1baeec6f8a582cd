"""The text of a document, whatever its format, and the readers of plain text and Markdown."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from entrelinhas.errors import InputError
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.formats.ligatures import recover_ligatures
from entrelinhas.translation import Message

LARGEST_TEXT = 20 * MEGABYTE
LARGEST_DOCUMENT = 256 * MEGABYTE
SMALLEST_TYPE = 3  # points
# On a line of its own where a table or a text box starts or ends. Cleaning drops it.
BORDER = "\x1f"
MARKDOWN_PICTURE = re.compile(r"!\[[^\[\]\n]*\](?:\([^)\n]*\)|\[\w+\])")
MARKDOWN = [
    (re.compile(r"(?s)\A---\r?\n(.*?)\n---|<!--.*?-->"), r"\1"),
    (MARKDOWN_PICTURE, ""),
    (re.compile(r"(?m)^ {0,3}(?:#{1,6} |> ?|\[\w+\]: .*)"), ""),
    (re.compile(r"\[([^\[\]\n]+)\]\([^)\n]*\)"), r"\1"),
    (re.compile(r"(?<![\w\\])(\*{1,3}|_{1,2})([^\s*_][^*_\n]*)\1(?!\w)"), r"\2"),
    (re.compile(r"\\([^\w\s]|_)"), r"\1"),
]


@dataclass(frozen=True)
class Document:
    text: str
    """Pages end in a form feed, and tabs part the cells of a row."""
    is_wrapped: bool | None = False
    """Whether a paragraph may take several lines; None where the format does not tell."""
    title: str | None = None
    author: str | None = None
    year: int | None = None
    margins: str = ""
    """The page headers and footers. A PDF has its footers in `text` as well."""
    hidden: str = ""
    """Text that a reader of the page would not see."""
    attachment: Literal["picture", "link"] | None = None


def read_plain(file: File, longest: int = LARGEST_TEXT) -> Document:
    """The text may have been extracted from a PDF."""
    return Document(recover_ligatures(file.read_text(longest)), is_wrapped=None)


def read_markdown(file: File, longest: int = LARGEST_TEXT) -> Document:
    text = source = file.read_text(longest)
    for markup, kept in MARKDOWN:
        text = markup.sub(kept, text)
    attachment = find_attachment(bool(MARKDOWN_PICTURE.search(source)), "](http" in source)
    return Document(text, is_wrapped=None, attachment=attachment)


def find_attachment(has_picture: bool, has_link: bool) -> Literal["picture", "link"] | None:
    return "picture" if has_picture else "link" if has_link else None


def too_long(file: File, longest: int) -> InputError:
    return InputError(
        Message(
            "{file}: its text passes the limit of {limit:,} characters. Split it.", file=file, limit=longest
        )
    )


def attributed(document: Document, title: str | None, author: str | None) -> Document:
    """Office programs record whoever typed the file, so an author counts only if the first pages agree."""
    is_named = (
        author and " " in author.strip() and author.strip().casefold() in document.text[:3000].casefold()
    )
    return replace(document, title=title, author=author if is_named else None)
