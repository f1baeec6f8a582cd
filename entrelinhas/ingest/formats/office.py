"""What docx and odt share: a zip of XML parts, made of paragraphs, tables and text boxes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from lxml import etree

from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import BORDER, LARGEST_DOCUMENT, too_long

MARKUP_RATIO = 5
Element = Any


@contextmanager
def opening(file: File, longest: int) -> Iterator[ZipFile]:
    with file.reading(LARGEST_DOCUMENT) as stream:
        package = file.open_archive(stream, LARGEST_DOCUMENT)
        markup = sum(each.file_size for each in package.filelist if each.filename.endswith(".xml"))
        if markup > MARKUP_RATIO * longest:
            raise too_long(file, longest)
        yield package


def read_part(package: ZipFile, name: str) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(package.read(name), parser)


def optional_part(package: ZipFile, name: str) -> Element:
    return read_part(package, name) if name in package.namelist() else etree.Element("none")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    """Without their namespaces, which differ between the versions of a format."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class Reader(ABC):
    """Gives the text that a page shows. A format says what its elements are called and what they hold."""

    paragraphs: tuple[str, ...]
    table: str
    row: str
    box: str

    def __init__(self) -> None:
        self.hidden: list[str] = []

    @abstractmethod
    def is_aside(self, element: Element) -> bool:
        """Such as a comment, a note or a picture's description."""

    @abstractmethod
    def is_hidden(self, element: Element) -> bool: ...

    @abstractmethod
    def opening_text(self, element: Element) -> str: ...

    def text_after(self, element: Element) -> str:
        return ""

    def lines(self, element: Element) -> list[str]:
        if self.is_aside(element):
            return []
        name = local_name(element)
        if name in self.paragraphs:
            boxes: list[str] = []
            return [*self._inline(element, boxes).split("\n"), *boxes]
        children = [self.lines(child) for child in element]
        found = [line for each in children for line in each]
        if self.is_hidden(element):
            self.hidden += found
            return []
        if name == self.row and all(len(cell) <= 1 for cell in children):
            return ["\t".join(found)]
        return [BORDER, *found, BORDER] if name in (self.table, self.box) else found

    def _inline(self, element: Element, boxes: list[str]) -> str:
        if self.is_aside(element):
            return ""
        if local_name(element) == self.box:
            boxes += self.lines(element)
            return ""
        inner = (self._inline(child, boxes) + self.text_after(child) for child in element)
        text = self.opening_text(element) + "".join(inner)
        if text.strip() and self.is_hidden(element):
            self.hidden.append(text)
            return ""
        return text
