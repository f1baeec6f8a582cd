"""Reads Word's docx and docm."""

import posixpath
import re
from zipfile import ZipFile

from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import (
    BORDER,
    LARGEST_TEXT,
    SMALLEST_TYPE,
    Document,
    attributed,
    find_attachment,
)
from entrelinhas.ingest.formats.office import (
    Element,
    Reader,
    attributes,
    local_name,
    opening,
    optional_part,
    read_part,
)

SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word saves a text box twice, the second time as a fallback for old programs.
ASIDES = frozenset({"Fallback", "moveFrom", "del", "pPr", "rPr", "tcPr", "trPr", "tblPr", "sdtPr", "rt"})
OFF = ("0", "false", "off")
NO_FILL = ("auto", "ffffff")


def read_docx(file: File, longest: int = LARGEST_TEXT) -> Document:
    with opening(file, longest) as package:
        (main,) = _related(package, "", "officeDocument")
        root = read_part(package, main)
        styles = [read_part(package, name) for name in _related(package, main, "styles")]
        reader = _WordReader(root, styles)
        text = "\n".join(reader.lines(root))
        margins = [
            line
            for name in _related(package, main, "header|footer")
            for line in reader.lines(read_part(package, name))
        ]
        about = optional_part(package, "docProps/core.xml")
    has_picture = any(True for _ in root.iter("{*}blip", "{*}imagedata"))
    document = Document(
        text,
        margins="\n".join(margins),
        hidden="\n".join(reader.hidden),
        attachment=find_attachment(has_picture, root.find(".//{*}hyperlink") is not None),
    )
    return attributed(document, about.findtext("{*}title"), about.findtext("{*}creator"))


def _related(package: ZipFile, part: str, kinds: str) -> list[str]:
    folder, name = posixpath.split(part)
    return [
        posixpath.normpath(posixpath.join(folder, each.get("Target"))).lstrip("/")
        for each in optional_part(package, posixpath.join(folder, "_rels", f"{name}.rels"))
        if re.fullmatch(kinds, posixpath.basename(each.get("Type")))
    ]


def _value(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else attributes(found).get("val", "")


def _look(element: Element) -> dict[str, str]:
    """The character properties of a run or a style."""
    return {local_name(each): attributes(each).get("val", "") for each in element.iterfind("{*}rPr/*")}


class _WordReader(Reader):
    paragraphs, table, row, box = ("p",), "tbl", "tr", "txbxContent"

    def __init__(self, root: Element, styles: list[Element]) -> None:
        super().__init__()
        self._has_white_pages = root.find(".//{*}background") is None
        self._styles = {
            attributes(style).get("styleId"): _look(style)
            for part in styles
            for style in part.iterfind("{*}style")
        }

    def is_aside(self, element: Element) -> bool:
        name = local_name(element)
        # An unfilled form field holds its own prompt: "Clique aqui para inserir o texto."
        return name in ASIDES or (name == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None)

    def is_hidden(self, element: Element) -> bool:
        if local_name(element) != "r":
            return False
        paragraph, own = next(element.iterancestors("{*}p"), element), _look(element)
        look = self._styles.get(_value(paragraph, "{*}pPr/{*}pStyle"), {})
        look = look | self._styles.get(own.get("rStyle"), {}) | own
        is_tiny = look.get("sz", "").isdecimal() and int(look["sz"]) < 2 * SMALLEST_TYPE
        is_white = look.get("color", "").lower() == "ffffff" and "highlight" not in look
        return look.get("vanish", "0") not in OFF or is_tiny or (is_white and self._is_on_white(paragraph))

    def opening_text(self, element: Element) -> str:
        name = local_name(element)
        if name == "br" and attributes(element).get("type") == "page":
            return f"\n{BORDER}\n"
        return element.text or "" if name == "t" else SIGNS.get(name, "")

    def _is_on_white(self, paragraph: Element) -> bool:
        is_boxed = any(True for _ in paragraph.iterancestors("{*}txbxContent"))
        shaded = next(paragraph.iterancestors("{*}tc"), paragraph)
        fills = (attributes(each).get("fill", "auto").lower() for each in shaded.iter("{*}shd"))
        return self._has_white_pages and not is_boxed and all(fill in NO_FILL for fill in fills)
