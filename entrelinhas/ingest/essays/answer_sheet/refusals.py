"""Refuses what was handed in instead of an essay, which would otherwise be graded 0."""

import re

from entrelinhas.errors import InputError
from entrelinhas.ingest.essays.answer_sheet.printed import is_prose
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.documents import Document
from entrelinhas.translation import Message

LINK = re.compile(
    r"(?i)https?://\S+|\b(?:www|drive|docs)\.\w+\.\w\S*|\S\.(?:docx?|pdf|odt|jpe?g|png|heic)(?:\s*\(.*\))?\s*$"
)
# LINK matches only a text with one of these, which take a tenth of the time to look for.
LINK_SIGNS = ("://", "www.", "drive.", "docs.", ".doc", ".pdf", ".odt", ".jp", ".png", ".heic")
LONGEST_CAPTION = 25  # words


def refuse_link(text: str) -> None:
    """A form's upload question gives the link to a file, or its name."""
    if _is_link(text):
        raise InputError(
            Message("it has a link to the essay, and not its text. Download the file and load that.")
        )


def refuse_no_essay(file: File, document: Document, text: str, left_out: list[str]) -> None:
    is_caption = len(text.split()) <= LONGEST_CAPTION and not any(map(is_prose, text.splitlines()))
    if _is_link(text) or (is_caption and document.attachment == "link"):
        cause = Message("{file}: it is only a link to a document. Download the document itself.", file=file)
    elif is_caption and document.attachment == "picture":
        cause = Message(
            "{file}: it has an image and no typed essay. Images are not read, so type the essay in.",
            file=file,
        )
    elif any(map(str.isalpha, text)):
        return
    elif document.hidden.strip():
        cause = Message("{file}: its text is hidden or white. Make it visible, and save it again.", file=file)
    elif left_out:
        cause = Message(
            "{file}: it is empty but for its heading or the answer sheet's own text. Ask for the essay "
            "again.",
            file=file,
        )
    else:
        cause = Message("{file}: it is empty. Ask for the essay again.", file=file)
    raise InputError(cause)


def _is_link(text: str) -> bool:
    if len(text) >= 2000 or not any(map(text.lower().__contains__, LINK_SIGNS)):
        return False
    return bool(LINK.search(text)) and len(LINK.sub("", text).split()) <= LONGEST_CAPTION
