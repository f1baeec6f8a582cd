"""Reads HTML, without its notes, page numbers and menus."""

import re
import warnings
from posixpath import basename
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning

from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.blocks import BLOCKS, as_line, block_lines
from entrelinhas.ingest.formats.documents import LARGEST_TEXT, Document, find_attachment

NOT_TEXT = frozenset({"title", "script", "style", "nav", "noscript", "template"})
# Classes, ARIA's roles and EPUB's types.
APPARATUS = re.compile(
    r"(?i)(?:doc-)?(?:toc|navigation|landmarks|page-?list|fnanchor|noteref|backlink|(?:notas?\W?(?:de\W?)?)?rodape|"
    r"(?:sd)?(?:foot|end|rear)notes?(?:anc|[-_]?(?:ref\w*|link|anchor))?)"
)
# A class such as "page-break" may also be on a heading or a whole chapter.
PAGE = re.compile(r"(?i)\b(?:num\W?)?(?:pag|pb\b|pg\b)")
PAGE_NUMBER = re.compile(r"(?i)\W*(?:p[aáge]{0,3}(?:ina)?\.? ?)?(?:\d{1,4}|[ivxlc]{1,7})\W*")
UNIT = re.compile(r"(?:\b[ck]?m|\bCO|\d)$")
UNSEEN = re.compile(r"(?i)display: *none|visibility: *hidden")
NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[*†‡]+)[\])]?")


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
        _drop_closing_notes(page)
        for aside in page.find_all(_is_aside):
            aside.extract()
    return "\n".join(filter(None, map(block_lines, pages.values())))


def _is_aside(tag: Tag) -> bool:
    if tag.name in NOT_TEXT or (tag.name == "footer" and tag.parent and tag.parent.name == "body"):
        return True
    if _is_raised_mark(tag) or (tag.name == "aside" and tag.get("epub:type") == "note"):
        return True
    kinds = " ".join(each for name in ("class", "role", "epub:type") for each in tag.get_attribute_list(name))
    if PAGE.search(kinds) and not re.fullmatch(r"h\d", tag.name) and PAGE_NUMBER.fullmatch(tag.get_text()):
        return True
    is_unseen = tag.has_attr("hidden") or UNSEEN.search(str(tag.get("style", "")))
    return bool(is_unseen or tag.get("id") == "toc" or any(map(APPARATUS.fullmatch, kinds.split())))


def _is_raised_mark(tag: Tag) -> bool:
    """As in "escravo¹", but not "km²"."""
    is_mark = tag.name == "sup" and NOTE_MARK.fullmatch(tag.get_text().strip())
    return bool(is_mark) and not UNIT.search(str(tag.previous_sibling)[-9:])


def _drop_closing_notes(page: BeautifulSoup) -> None:
    """With no links, notes are the last paragraphs, each opening with a mark that the text has above."""
    marks = [(tag.get_text().strip(), _block(tag)) for tag in page.find_all(_is_raised_mark)]
    called = {mark for mark, block in marks if not _opens_with(block, mark)}
    for mark, block in reversed(marks):
        is_last = not any(each.get_text().strip() for each in block.next_siblings)
        if is_last and block.name == "p" and mark in called and _opens_with(block, mark):
            block.extract()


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
