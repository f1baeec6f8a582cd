"""Brings text to one form, so that the same words are stored the same way from any file."""

import hashlib
import re
import unicodedata

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
# Some PDF extractors write dialogue dashes as soft hyphens, which otherwise never stand alone.
SOFT_DASH = re.compile(r"(?<!\S)\xad(?!\S)")
BROKEN_WORD = re.compile(r"(?<=\w)\xad[ \t]*\r?\n\s*")
SENTENCE_END = tuple('.!?…:”"»')
WIDEST_WRAP = 130


def clean_lines(text: str) -> list[str]:
    """NFC lines with single spaces and no invisible characters. Blank lines are kept, as empty strings."""
    text = INVISIBLE.sub("", SOFT_DASH.sub("—", BROKEN_WORD.sub("", text)))
    return [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines()]


def clean_text(text: str) -> str:
    return "\n".join(filter(None, clean_lines(text)))


def clean_line(text: str) -> str:
    return " ".join(filter(None, clean_lines(text)))


def clean_book(text: str) -> str:
    """One paragraph per line. Hard-wrapped lines are joined."""
    lines = clean_lines(text)
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    long_lines = [line for line in lines if len(line) > width * 0.7]
    open_ended = sum(not line.endswith(SENTENCE_END) for line in long_lines)
    if width > WIDEST_WRAP or open_ended * 2 <= len(long_lines):
        return "\n".join(filter(None, lines))
    paragraphs: list[list[str]] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        if line and previous and _continues(previous, line, width):
            paragraphs[-1].append(line if re.search(r"\w-$", previous) else f" {line}")
        elif line:
            paragraphs.append([line])
    return "\n".join(map("".join, paragraphs))


def fold(name: str) -> str:
    """A name without its case, accents or separators: "Nota Final" and "nota_final" are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def digest(*texts: str | None) -> str:
    return hashlib.sha256("\0".join(text or "" for text in texts).encode()).hexdigest()


def _continues(previous: str, line: str, width: int) -> bool:
    if line[0].islower():
        return True
    was_full = len(previous) + 1 + len(line.split()[0]) > width * 0.85
    return was_full and not (previous.endswith(SENTENCE_END) and line[0] in "—–-")
