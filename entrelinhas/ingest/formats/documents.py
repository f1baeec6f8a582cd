"""Reads the text of a document. Pages end in a form feed."""

import io
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import IO, Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.translation import Message

LARGEST_TEXT = 20 * MEGABYTE
LARGEST_DOCUMENT = 256 * MEGABYTE
MARKUP_RATIO = 5
MOST_PAGES = 5000
FEWEST_LETTERS_A_PAGE = 40
# PDFium must never be called from two threads at once.
PDFIUM = threading.Lock()


@dataclass(frozen=True)
class Document:
    text: str
    is_wrapped: bool | None = False
    """Whether a paragraph may take several lines; None where the format does not tell."""
    title: str | None = None
    author: str | None = None
    year: int | None = None


def read_plain(file: File, longest: int = LARGEST_TEXT) -> Document:
    return Document(file.read_text(longest), is_wrapped=None)


def read_docx(file: File, longest: int = LARGEST_TEXT) -> Document:
    import docx

    with file.reading(LARGEST_DOCUMENT) as stream:
        document = docx.Document(_checked_package(file, stream, longest))
        # The library's own `paragraphs` would leave out tables, form fields and tracked insertions.
        shown = "not(ancestor::w:moveFrom or ancestor::w:txbxContent)"
        text = _as_lines(
            document.element.body.xpath(f".//w:p[{shown}]"),
            lambda paragraph: "".join(run.text for run in paragraph.xpath(f".//w:r[{shown}]")),
            "self::*[not(preceding-sibling::w:p)]/parent::w:tc/preceding-sibling::w:tc",
        )
        about = document.core_properties
    return _attributed(Document(text), about.title, about.author)


def read_odt(file: File, longest: int = LARGEST_TEXT) -> Document:
    import odfdo

    with file.reading(LARGEST_DOCUMENT) as stream:
        body = odfdo.Document(_checked_package(file, stream, longest)).body
        for aside in body.get_elements(".//office:annotation | .//text:tracked-changes | .//text:note"):
            aside.delete()
        text = _as_lines(
            body.get_elements(".//text:p | .//text:h"),
            lambda paragraph: paragraph.inner_text,
            "self::*[not(preceding-sibling::text:p)]/parent::table:table-cell/preceding-sibling::*",
        )
    return Document(text)


def read_pdf(file: File, longest: int = LARGEST_TEXT) -> Document:
    import pypdfium2

    with file.reading(LARGEST_DOCUMENT) as stream, PDFIUM, pypdfium2.PdfDocument(stream.read()) as pdf:
        if len(pdf) > MOST_PAGES:
            raise InputError(
                Message(
                    "{file}: it has {pages:,} pages, and the limit is {limit:,}. Split it.",
                    file=file,
                    pages=len(pdf),
                    limit=MOST_PAGES,
                )
            )
        pages, scans, length = [], 0, 0
        for page in pdf:
            text_page = page.get_textpage()
            pages.append(text_page.get_text_range())
            if (length := length + len(pages[-1])) > longest:
                raise too_long(file, longest)
            if sum(map(str.isalpha, pages[-1])) < FEWEST_LETTERS_A_PAGE:
                scans += any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            text_page.close()
            page.close()
        about = pdf.get_metadata_dict()
    if scans * 2 > len(pages) or not "".join(pages).strip():
        raise InputError(
            Message(
                "{file}: it has no text, so it is probably a scanned image. Run OCR on it first, or type it "
                "in.",
                file=file,
            )
        )
    # PDFium joins the lines around a hyphen, and leaves this mark there.
    text = "\n\f".join(pages).replace("\ufffe", "-\n")
    return _attributed(Document(text, is_wrapped=True), about.get("Title"), about.get("Author"))


def too_long(file: File, longest: int) -> InputError:
    return InputError(
        Message(
            "{file}: its text passes the limit of {limit:,} characters. Split it.", file=file, limit=longest
        )
    )


def _as_lines(paragraphs: Iterable[Any], text_of: Callable[[Any], str], opens_a_later_cell: str) -> str:
    """One line a paragraph. In a table, a label such as "Nome:" shares its line with the cell beside it."""
    lines: list[str] = []
    for paragraph in paragraphs:
        if lines and lines[-1].rstrip().endswith(":") and paragraph.xpath(opens_a_later_cell):
            lines[-1] += f" {text_of(paragraph)}"
        else:
            lines.append(text_of(paragraph))
    return "\n".join(lines)


def _checked_package(file: File, stream: IO[bytes], longest: int) -> io.BytesIO:
    data = io.BytesIO(stream.read())
    members = file.open_archive(data, LARGEST_DOCUMENT).filelist
    if sum(each.file_size for each in members if each.filename.endswith(".xml")) > MARKUP_RATIO * longest:
        raise too_long(file, longest)
    data.seek(0)
    return data


def _attributed(document: Document, title: str | None, author: str | None) -> Document:
    """Office programs record whoever typed the file, so an author counts only if the first pages agree."""
    is_named = (
        author and " " in author.strip() and author.strip().casefold() in document.text[:3000].casefold()
    )
    return replace(document, title=title, author=author if is_named else None)
