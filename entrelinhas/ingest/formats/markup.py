"""Reads books in HTML, EPUB and TEI."""

import posixpath
import re
import warnings
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning
from bs4.element import NavigableString, PreformattedString

from entrelinhas.errors import InputError
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import LARGEST_DOCUMENT, LARGEST_TEXT, Document, too_long
from entrelinhas.translation import Message

BLOCKS = frozenset(
    {"p", "div", "br", "li", "tr", "pre", "blockquote", "section", "article", "dd", "dt", "hr"}
    | {f"h{level}" for level in range(1, 7)}
    | {"head", "l", "lg", "item", "trailer", "speaker", "ab", "row", "label", "opener", "closer"}
)
CELLS = ("td", "th", "cell", "lb")
NOT_HTML_TEXT = (
    "head, script, style, nav, noscript, body > footer, #toc, .toc, .pagenum, .pageno, .fnanchor, .footnote, "
    ".footnotes, [role=navigation], [role=doc-pagebreak], [role=doc-noteref], [role=doc-footnote]"
)
NOT_TEI_TEXT = (
    "note, fw, figure, del, choice > sic, choice > reg, choice > expan, titlePage, "
    "div[type=titlepage], div[type=notes], div[type=contents]"
)


def read_html(file: File) -> Document:
    page = _parse_html(file.read_text(LARGEST_TEXT))
    title = _line(page.select_one("head > title"))
    meta = page.select_one("meta[name=author i], meta[name='dc.creator' i]")
    author = str(meta.get("content", "")) if meta else None
    return Document(_paragraphs(page, NOT_HTML_TEXT), title=title, author=author)


def read_epub(file: File) -> Document:
    with file.reading(LARGEST_DOCUMENT) as stream:
        archive = file.open_archive(stream, LARGEST_DOCUMENT)
        if "META-INF/rights.xml" in archive.namelist():
            raise InputError(Message("{file}: it is locked with DRM. Find an open edition.", file=file))
        root = str(
            BeautifulSoup(archive.read("META-INF/container.xml"), "xml").select("rootfile")[0]["full-path"]
        )
        package = BeautifulSoup(archive.read(root), "xml")
        items = {item["id"]: item for item in package.select("manifest > item")}
        names = [
            posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(str(item["href"]))))
            for item in (items[each["idref"]] for each in package.select("spine > itemref"))
            if "nav" not in str(item.get("properties", "")).split()
        ]
        if sum(archive.getinfo(name).file_size for name in names) > LARGEST_TEXT:
            raise too_long(file, LARGEST_TEXT)
        text = "\n".join(_paragraphs(_parse_html(archive.read(name)), NOT_HTML_TEXT) for name in names)
    return Document(text, title=_line(package.find("title")), author=_line(package.find("creator")))


def read_tei(file: File) -> Document:
    with file.reading(LARGEST_TEXT) as stream:
        tei = BeautifulSoup(stream.read(), "xml")
    if (text := tei.select_one("TEI > text")) is None:
        raise InputError(Message("{file}: it is XML but not TEI. Save the book as text or HTML.", file=file))
    # Of the header's many dates, only this one is the work's.
    year = re.search(r"\b\d{4}\b", _line(tei.select_one("bibl[type=firstEdition] > date")) or "")
    name = tei.select_one("titleStmt > author > name[type=full]") or tei.select_one("titleStmt > author")
    title = _line(tei.select_one("titleStmt > title"))
    return Document(
        _paragraphs(text, NOT_TEI_TEXT), title=title, author=_line(name), year=int(year[0]) if year else None
    )


def _parse_html(markup: str | bytes) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        return BeautifulSoup(markup, "html.parser")


def _line(tag: Tag | None) -> str | None:
    return " ".join(tag.get_text(" ").split()) if tag else None


def _paragraphs(root: Tag, unwanted: str) -> str:
    """One line for each block."""
    for aside in root.select(unwanted):
        aside.extract()
    pieces: list[str] = []
    waiting: list[object] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag):
            is_wrapped = node.name == "br" and _goes_on(node)
            edge = " " if is_wrapped or (node.name in CELLS and node.get("break") != "no") else ""
            edge = edge or ("\n" if node.name in BLOCKS else "")
            waiting += [edge, *reversed(node.contents), edge]
        elif isinstance(node, NavigableString):
            if not isinstance(node, PreformattedString):
                pieces.append(
                    node if node.parent and node.parent.name == "pre" else re.sub(r"\s+", " ", node)
                )
        else:
            pieces.append(str(node))
    return "\n".join(filter(None, map(str.strip, "".join(pieces).split("\n"))))


def _goes_on(line_break: Tag) -> bool:
    return str(line_break.next_sibling or "").lstrip()[:1].islower()
