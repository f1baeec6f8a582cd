"""The text of any markup that is made of blocks, as HTML and TEI are."""

import re

from bs4 import Tag
from bs4.element import NavigableString, PreformattedString

from entrelinhas.ingest.text.hyphens import Spelling

BLOCKS = frozenset(
    {"p", "div", "br", "li", "tr", "pre", "blockquote", "section", "article", "dd", "dt", "hr"}
    | {f"h{level}" for level in range(1, 7)}
    | {"center", "table", "ul", "ol", "aside", "header", "footer", "figcaption", "caption"}
    | {"head", "l", "lg", "item", "trailer", "speaker", "ab", "row", "label", "opener", "closer"}
)
CELLS = ("td", "th", "cell", "lb")
# Stands where a line's or a page's end cut a word.
CUT = "\ue000"
CUT_WORD = re.compile(rf"([-¬\xad]?) *{CUT}[ {CUT}]*")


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
    lines = [*filter(None, map(str.strip, "".join(pieces).split("\n")))]
    if CUT in pieces:
        lines = [CUT_WORD.sub(lambda cut: "-\n" * (cut[1] == "-"), line) for line in lines]
        lines = [*map(Spelling("\n".join(lines)).mend, lines)]
    return "\n".join(lines)


def _edge(tag: Tag) -> str:
    if tag.get("break") == "no":
        return CUT
    is_wrapped = tag.name == "br" and str(tag.next_sibling or "").lstrip()[:1].islower()
    if (is_wrapped or tag.name == "lb") and re.search(r"\w[-¬]\s*$", str(tag.previous_sibling)[-99:]):
        return CUT
    return " " if is_wrapped or tag.name in CELLS else "\n" if tag.name in BLOCKS else ""
