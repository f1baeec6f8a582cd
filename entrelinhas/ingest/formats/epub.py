"""Reads an EPUB."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from bs4 import BeautifulSoup

from entrelinhas.errors import InputError
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.blocks import as_line
from entrelinhas.ingest.formats.documents import LARGEST_DOCUMENT, LARGEST_TEXT, Document, too_long
from entrelinhas.ingest.formats.markup import html_text, parse_html
from entrelinhas.translation import Message

ENCRYPTION = "META-INF/encryption.xml"


def read_epub(file: File) -> Document:
    with file.reading(LARGEST_DOCUMENT) as stream:
        archive = file.open_archive(stream, LARGEST_DOCUMENT)
        container = BeautifulSoup(archive.read("META-INF/container.xml"), "xml")
        root = str(container.select("rootfile")[0]["full-path"])
        package = BeautifulSoup(archive.read(root), "xml")
        items = {item["id"]: item for item in package.find_all("item")}
        names = [
            posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(str(item["href"]))))
            for item in (items[each["idref"]] for each in package.find_all("itemref"))
            if "nav" not in str(item.get("properties", "")).split()
        ]
        if _is_locked(archive, names):
            raise InputError(Message("{file}: it is locked with DRM. Find an open edition.", file=file))
        if sum(archive.getinfo(name).file_size for name in names) > LARGEST_TEXT:
            raise too_long(file, LARGEST_TEXT)
        pages = {name: parse_html(file.decode(archive.read(name))) for name in names}
    title, author = (as_line(package.find(name)) for name in ("title", "creator"))
    return Document(html_text(pages), title=title, author=author)


def _is_locked(archive: ZipFile, chapters: list[str]) -> bool:
    """An open book may encrypt its fonts, but not its chapters."""
    if ENCRYPTION not in archive.namelist():
        return "META-INF/rights.xml" in archive.namelist()
    listed = BeautifulSoup(archive.read(ENCRYPTION), "xml").find_all("CipherReference")
    names = {posixpath.basename(unquote(str(each.get("URI", "")))) for each in listed}
    return not names or not names.isdisjoint(map(posixpath.basename, chapters))
