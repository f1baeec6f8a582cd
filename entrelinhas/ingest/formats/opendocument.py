"""Reads LibreOffice's odt."""

import re

from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import LARGEST_TEXT, SMALLEST_TYPE, Document, find_attachment
from entrelinhas.ingest.formats.office import (
    Element,
    Reader,
    attributes,
    local_name,
    opening,
    optional_part,
    read_part,
)

SIGNS = {"tab": "\t", "line-break": "\n", "s": " "}
ASIDES = frozenset(
    {"annotation", "tracked-changes", "note", "image", "object", "desc", "placeholder", "number", "ruby-text"}
)
PICTURE_TITLE = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title"
NO_FILL = ("transparent", "#ffffff")


def read_odt(file: File, longest: int = LARGEST_TEXT) -> Document:
    with opening(file, longest) as package:
        content, styles = read_part(package, "content.xml"), optional_part(package, "styles.xml")
        body, reader = content.find("{*}body"), _WriterReader(styles, content)
        text = "\n".join(reader.lines(body))
        in_margins = _WriterReader(styles)
        margins = [line for page in styles.iter("{*}master-page") for line in in_margins.lines(page)]
    has_picture, has_link = (body.find(f".//{{*}}{name}") is not None for name in ("image", "a"))
    return Document(
        text,
        margins="\n".join(margins),
        hidden="\n".join(reader.hidden),
        attachment=find_attachment(has_picture, has_link),
    )


class _WriterReader(Reader):
    paragraphs, table, row = ("p", "h"), "table", "table-row"
    box = "text-box"

    def __init__(self, *parts: Element) -> None:
        super().__init__()
        self._styles: dict[str | None, dict[str, str]] = {}
        for style in (style for part in parts for style in part.iter("{*}style")):
            about = attributes(style)
            look = dict(self._styles.get(about.get("parent-style-name"), {}))
            for properties in style:
                look |= attributes(properties)
            self._styles[about.get("name", "")] = look

    def is_aside(self, element: Element) -> bool:
        return local_name(element) in ASIDES or element.tag == PICTURE_TITLE

    def is_hidden(self, element: Element) -> bool:
        name, about = local_name(element), attributes(element)
        is_off = about.get("display") == "none" or about.get("is-hidden") == "true"
        return is_off and name in ("section", "hidden-text")

    def opening_text(self, element: Element) -> str:
        return SIGNS.get(local_name(element)) or self._shown(element.text, element)

    def text_after(self, element: Element) -> str:
        # A shape holds its paragraphs directly, with no text box around them.
        end = "\n" if local_name(element) in self.paragraphs else ""
        return end + self._shown(element.tail, element.getparent())

    def _shown(self, text: str | None, parent: Element) -> str:
        if text and text.strip() and self._is_invisible(parent):
            self.hidden.append(text)
            return ""
        return re.sub(r"[\t\r\n]+", " ", text or "")

    def _is_invisible(self, element: Element) -> bool:
        around = [*element.iterancestors()]
        looks = [self._styles.get(attributes(each).get("style-name"), {}) for each in (element, *around)]
        look = {name: value for each in reversed(looks) for name, value in each.items()}
        size = re.fullmatch(r"(\d+)(?:\.\d+)?pt", look.get("font-size", ""))
        is_white = (
            look.get("color", "").lower() == "#ffffff"
            and all(each.get("background-color", "transparent").lower() in NO_FILL for each in looks)
            and "fill-color" not in look
        )
        return look.get("display") == "none" or bool(size and int(size[1]) < SMALLEST_TYPE) or is_white
