"""Reads a PDF. Indents and gaps, which mark its paragraphs, become spaces and blank lines."""

import ctypes
import math
import re
import threading
from itertools import pairwise
from statistics import median_low
from typing import Any, NamedTuple

from entrelinhas.errors import InputError
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import (
    LARGEST_DOCUMENT,
    LARGEST_TEXT,
    SMALLEST_TYPE,
    Document,
    attributed,
    too_long,
)
from entrelinhas.ingest.formats.ligatures import decode_tex, recover_ligatures
from entrelinhas.translation import Message

MOST_PAGES = 5000
FEWEST_LETTERS_A_PAGE = 40
LETTER_WIDTH = 0.3  # of the type's size, at least
FOOT = 60  # points from a page's lower edge
WIDE_GAP = 1.3  # times the usual distance between lines
# PDFium must never be called from two threads at once.
PDFIUM = threading.Lock()
# PDFium joins the lines around a hyphen, and leaves this mark there.
JOINED = "\ufffe"
LINE = re.compile(rf"(?:[^\r\n{JOINED}]|\r(?=[a-zà-ÿ]))+{JOINED}?")


class Line(NamedTuple):
    text: str
    left: float
    baseline: float
    is_hidden: bool


def read_pdf(file: File, longest: int = LARGEST_TEXT, keeps_hidden: bool = False) -> Document:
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
        pages, scans, length, has_picture = [], 0, 0, False
        for page in pdf:
            pages.append(lines := _read_page(page))
            if (length := length + sum(len(line.text) for line in lines)) > longest:
                raise too_long(file, longest)
            is_bare = sum(sum(map(str.isalpha, line.text)) for line in lines[:50]) < FEWEST_LETTERS_A_PAGE
            if (is_bare or len(pdf) <= 3) and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                scans, has_picture = scans + is_bare, True
            page.close()
        about = pdf.get_metadata_dict()
    if scans * 2 > len(pages) or not length:
        raise InputError(
            Message(
                "{file}: it has no text, so it is probably a scanned image. Run OCR on it first, or type it "
                "in.",
                file=file,
            )
        )
    hidden = [line.text for page in pages for line in page if line.is_hidden]
    # Where nearly all is white, the page is dark.
    if keeps_hidden or sum(map(len, hidden)) > length * 0.9:
        hidden = []
    text = "\n\f".join(_lay_out([line for line in page if not (hidden and line.is_hidden)]) for page in pages)
    document = Document(
        recover_ligatures(text),
        is_wrapped=True,
        margins="\n".join(line for page in pages for line in _foot(page)),
        hidden="\n".join(hidden),
        attachment="picture" if has_picture else None,
    )
    return attributed(document, about.get("Title"), about.get("Author"))


def _read_page(page: Any) -> list[Line]:
    from pypdfium2 import raw

    text_page, lines = page.get_textpage(), []
    for found in LINE.finditer(text_page.get_text_range()):
        if text := found[0].strip(" \t\xa0"):
            start = found.start() + found[0].index(text)
            ends = [
                raw.FPDFText_GetCharIndexFromTextIndex(text_page, at) for at in (start, start + len(text) - 1)
            ]
            first, last = (_origin(text_page, each) for each in ends)
            is_tiny = len(text) > 10 and 0 < math.dist(first, last) / len(text) < SMALLEST_TYPE * LETTER_WIDTH
            is_hidden = is_tiny or all(_is_white(text_page, each) for each in ends)
            lines.append(Line(decode_tex(text.replace(JOINED, "-")), *first, is_hidden))
    text_page.close()
    return _with_typed_in(page, lines)


def _origin(text_page: Any, index: int) -> tuple[float, float]:
    from pypdfium2 import raw

    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text_page, index, x, y)
    return x.value, y.value


def _is_white(text_page: Any, index: int) -> bool:
    from pypdfium2 import raw

    colour = [ctypes.c_uint() for _ in "rgba"]
    return raw.FPDFText_GetFillColor(text_page, index, *colour) and all(
        each.value > 250 for each in colour[:3]
    )


def _foot(lines: list[Line]) -> list[str]:
    """What stands alone at the very bottom of a page."""
    foot = [line for line in lines if 0 < line.baseline < FOOT]
    lowest = min((line.baseline for line in lines if line.baseline >= FOOT), default=0)
    return [line.text for line in foot] if lowest > FOOT + 25 and len(foot) <= 2 else []


def _with_typed_in(page: Any, lines: list[Line]) -> list[Line]:
    """What was typed in a form's fields or over the page is no part of the page's own text."""
    from pypdfium2 import raw

    keys = {raw.FPDF_ANNOT_WIDGET: b"V", raw.FPDF_ANNOT_FREETEXT: b"Contents"}
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        key = keys.get(raw.FPDFAnnot_GetSubtype(note))
        if key and raw.FPDFAnnot_GetValueType(note, key) in (raw.FPDF_OBJECT_STRING, raw.FPDF_OBJECT_STREAM):
            buffer = ctypes.create_string_buffer(size := raw.FPDFAnnot_GetStringValue(note, key, None, 0))
            raw.FPDFAnnot_GetStringValue(note, key, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
            raw.FPDFAnnot_GetRect(note, box)
            typed = buffer.raw[:-2].decode("utf-16-le", "ignore").splitlines()
            # It goes after the label on its left.
            at = next((at for at, line in enumerate(lines) if line.baseline < box.top - 20), len(lines))
            lines[at:at] = [Line("\n\n".join(typed), 0, box.top - 15, False)] if any(typed) else []
        raw.FPDFPage_CloseAnnot(note)
    return lines


def _lay_out(lines: list[Line]) -> str:
    steps = [above.baseline - line.baseline for above, line in pairwise(lines)]
    inner = [(step, line) for step, line in zip(steps, lines[1:], strict=True) if line.text[0].islower()]
    if not inner:
        return "\n".join(line.text for line in lines)
    usual_step, margin = median_low(step for step, _ in inner), median_low(line.left for _, line in inner)
    laid_out = []
    for step, line in zip([0, *steps], lines, strict=True):
        if line.text[0].islower():
            margin = line.left
        is_indented = line.left > margin + 8
        laid_out.append("\n" * (step > WIDE_GAP * usual_step > 0) + "    " * is_indented + line.text)
    return "\n".join(laid_out)
