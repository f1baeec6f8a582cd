"""Recovers the letters of a PDF whose fonts do not say what their codes stand for, as TeX's often do not."""

import re
import unicodedata
from collections import defaultdict

from entrelinhas.ingest.text.vocabulary import is_word

# TeX's font encodings keep these where Unicode has control codes.
T1 = str.maketrans("\x10\x11\x13\x14\x15\x16\x19", "“”«»–—ı") | str.maketrans(
    {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
)
OT1 = str.maketrans({"\x0b": "ff", "\x0c": "fi", "\r": "fl", "\x0e": "ffi", "\x0f": "ffl"})
T1_LIGATURE = re.compile(r"[\x1b-\x1f][a-zà-ÿ]")
# OT1 has no accented letters: it prints an accent and a letter, one over the other.
ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303", "¨": "\u0308", "¸": "\u0327"}
LOOSE_ACCENT = re.compile(r"((?<!\b[dDnN])´|(?<!\w)`|[ˆ˜¨])([aeiouıAEIOU])|(¸) ?([cC])|([cC])(¸)(?![cC])")
LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tf")
# Other fonts number theirs as they please. Calibri's come out as African letters.
CODE = r"[\x00-\x08\x12\x17\x18\x1aƟƩƞ\ue000-\uf8ff\ufffd]"
CODED_WORD = re.compile(rf"(?<![a-zà-ÿ])([A-Za-zà-ÿ]*)({CODE})([a-zà-ÿ]+)")
SYMBOL_DASH = re.compile(r"[¾\uf0be](?<!\d.)(?<!\d .)(?! d[aeo]s? )")
SAMPLE = 200  # words
FEWEST_DASHES = 10


def decode_tex(line: str) -> str:
    return LOOSE_ACCENT.sub(_accented, line.translate(T1 | OT1))


def recover_ligatures(text: str) -> str:
    """Any other code stands for the ligature that makes words of most of those that have it."""
    if T1_LIGATURE.search(text):
        text = text.translate(T1)
    if not re.search(CODE, text):
        return text
    words = defaultdict(list)
    for before, code, after in CODED_WORD.findall(text):
        words[code].append((before, after))
    for code, halves in words.items():
        made = {each: sum(is_word(each.join(pair)) for pair in halves[:SAMPLE]) for each in (*LIGATURES, "")}
        if (best := max(made, key=made.__getitem__)) and made[best] * 2 > len(halves[:SAMPLE]):
            text = re.sub(rf"{re.escape(code)}(?=[a-zà-ÿ])|(?<=[a-zà-ÿ]){re.escape(code)}", best, text)
    return text


def recover_dashes(text: str) -> str:
    """A book that set its dialogue's dashes in the Symbol font has "¾" for them."""
    return SYMBOL_DASH.sub("—", text) if len(SYMBOL_DASH.findall(text)) >= FEWEST_DASHES else text


def _accented(found: re.Match[str]) -> str:
    accent, letter = sorted(filter(None, found.groups()), key=lambda each: each not in ACCENTS)
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + ACCENTS[accent])
