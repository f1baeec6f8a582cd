"""Reads HTML, and the text of any markup made of blocks."""

import re
import warnings
from posixpath import basename
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning
from bs4.element import NavigableString, PreformattedString

from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import LARGEST_TEXT, Document, find_attachment

BLOCKS = frozenset(
    {"p", "div", "br", "li", "tr", "pre", "blockquote", "section", "article", "dd", "dt", "hr"}
    | {f"h{level}" for level in range(1, 7)}
    | {"center", "table", "ul", "ol", "aside", "header", "footer", "figcaption", "caption"}
    | {"head", "l", "lg", "item", "trailer", "speaker", "ab", "row", "label", "opener", "closer"}
)
CELLS = ("td", "th", "cell", "lb")
NOT_TEXT = frozenset({"head", "title", "script", "style", "nav", "noscript", "template"})
# Classes, ARIA's roles and EPUB's types.
APPARATUS = re.compile(
    r"(?i)(?:doc-)?(?:toc|navigation|landmarks|page-?(?:num(?:ber)?|no|break|list)|fnanchor|noteref|backlink|"
    r"(?:sd)?(?:foot|end|rear)notes?(?:anc|[-_]?(?:ref\w*|link|anchor))?)"
)
UNSEEN = re.compile(r"(?i)display: *none|visibility: *hidden")
NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[*†‡]+)[\])]?")
# Stands where a line's or a page's end cut a word.
CUT = "\ue000"


def read_html(file: File, longest: int = LARGEST_TEXT) -> Document:
    page = parse_html(file.read_text(longest))
    title = as_line(page.select_one("head > title"))
    meta = page.select_one("meta[name=author i], meta[name='dc.creator' i]")
    author = str(meta.get("content", "")) if meta else None
    attachment = find_attachment(bool(page.img), bool(page.select_one("a[href]")))
    # In a page that is all one block, as Moodle saves a pasted text, only its lines mark the paragraphs.
    is_one_block = "\n" not in (text := html_text({"": page}))
    text, is_wrapped = (page.get_text(), None) if is_one_block else (text, False)
    return Document(text, is_wrapped, title, author, attachment=attachment)


def parse_html(markup: str) -> BeautifulSoup:
    """lxml's parser knows which end tags are optional. XHTML's `<title/>` would swallow the page in it."""
    markup = re.sub(r"(?i)<(?!br|hr)(\w+)((?:\s[^<>]*)?)/>", r"<\1\2></\1>", markup)
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        return BeautifulSoup(markup, "lxml", huge_tree=True)


def html_text(pages: dict[str, BeautifulSoup]) -> str:
    """The text of pages, given by their files' names, without their notes, page numbers and menus."""
    _drop_linked_notes(pages)
    for page in pages.values():
        for aside in page.find_all(_is_aside):
            aside.extract()
    return "\n".join(filter(None, map(block_lines, pages.values())))


def as_line(tag: Tag | None) -> str | None:
    return " ".join(tag.get_text(" ").split()) if tag else None


def block_lines(root: Tag) -> str:
    """One line for each block."""
    pieces: list[str] = []
    waiting: list[object] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag):
            edge = _edge(node)
            waiting += [edge, *reversed(node.contents), edge]
        elif isinstance(node, NavigableString):
            if not isinstance(node, PreformattedString):
                pieces.append(
                    node if node.parent and node.parent.name == "pre" else re.sub(r"\s+", " ", node)
                )
        else:
            pieces.append(str(node))
    return "\n".join(filter(None, map(str.strip, "".join(pieces).split("\n"))))


def _edge(tag: Tag) -> str:
    if tag.get("break") == "no":
        return CUT
    is_wrapped = tag.name == "br" and str(tag.next_sibling or "").lstrip()[:1].islower()
    return " " if is_wrapped or tag.name in CELLS else "\n" if tag.name in BLOCKS else ""


def _is_aside(tag: Tag) -> bool:
    if tag.name in NOT_TEXT or (tag.name == "footer" and tag.parent and tag.parent.name == "body"):
        return True
    if tag.name == "sup" and NOTE_MARK.fullmatch(tag.get_text().strip()):
        return True
    kinds = " ".join(each for name in ("class", "role", "epub:type") for each in tag.get_attribute_list(name))
    is_unseen = tag.has_attr("hidden") or UNSEEN.search(str(tag.get("style", "")))
    return bool(is_unseen or tag.get("id") == "toc" or any(map(APPARATUS.fullmatch, kinds.split())))


def _drop_linked_notes(pages: dict[str, BeautifulSoup]) -> None:
    """An unlabelled note is a block that a mark in mid-text links to, and that opens with the mark."""
    places = {
        (basename(name), place): tag
        for name, page in pages.items()
        for tag in page.find_all(lambda tag: tag.has_attr("id") or tag.has_attr("name"))
        for place in (tag.get("id"), tag.get("name"))
    }
    unwanted = []
    for name, page in pages.items():
        for link in page.select("a[href*='#']"):
            mark = link.get_text().strip()
            if not NOTE_MARK.fullmatch(mark) or _opens_with(_block(link), mark):
                continue
            unwanted.append(link)
            path, _, place = str(link["href"]).partition("#")
            target = places.get((basename(unquote(path) or name), place))
            note = target and _block(target)
            if note and note.name in ("p", "li", "div", "aside", "dd") and len(note.select("p")) < 5:
                unwanted += [note] if note.name in ("li", "aside") or _opens_with(note, mark) else []
    for tag in unwanted:
        tag.extract()


def _block(tag: Tag) -> Tag:
    return next((each for each in (tag, *tag.parents) if each.name in BLOCKS), tag)


def _opens_with(block: Tag, mark: str) -> bool:
    return next(block.stripped_strings, "").lstrip("[(").startswith(mark.strip("[]()"))
