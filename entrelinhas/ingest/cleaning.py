"""Brings text to one form, so that the same words are stored the same way from any file."""

import hashlib
import re
import unicodedata

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
# Some PDF extractors write dialogue dashes as soft hyphens, which otherwise never stand alone.
SOFT_DASH = re.compile(r"(?<!\S)\xad(?!\w)")
BROKEN_WORD = re.compile(r"(?<=\w)\xad[ \t]*\r?\n\s*")
LIGATURE = re.compile("[\ufb00-\ufb06]")
ODD = re.compile(INVISIBLE.pattern[:-1] + LIGATURE.pattern[1:])
WRAPPED = re.compile(r"(?<=[\w,])\n[a-zà-ÿ]")
SENTENCE_END = tuple('.!?…:”"»')


def clean_spacing(text: str) -> str:
    """NFC text with no ligatures or invisible characters."""
    if text.isascii() and text.isprintable():
        return text
    if "\xad" in text:
        text = SOFT_DASH.sub("—", BROKEN_WORD.sub("", text))
    if ODD.search(text):
        text = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text)


def clean_lines(text: str) -> list[str]:
    """Lines with single spaces. Blank lines are kept, as empty strings."""
    return [" ".join(line.split()) for line in clean_spacing(text).splitlines()]


def clean_text(text: str) -> str:
    """Blank lines are kept only in a hard-wrapped text, where nothing else marks its paragraphs."""
    text = "\n".join(clean_lines(text)).strip()
    if "\n\n" not in text:
        return text
    return re.sub(r"\n{2,}", "\n\n" if WRAPPED.search(text) else "\n", text)


def clean_line(text: str) -> str:
    return " ".join(clean_spacing(text).split())


def fold(name: str) -> str:
    """A name without its case, accents or separators: "Nota Final" and "nota_final" are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def digest(*texts: str | None) -> str:
    return hashlib.sha256("\0".join(text or "" for text in texts).encode()).hexdigest()
