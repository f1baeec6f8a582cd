"""Whether some letters are a Portuguese word, by the corrector's dictionary, which is read on first use."""

from functools import cache
from pathlib import Path

from entrelinhas.analysis.essays import corrector
from entrelinhas.analysis.essays.corrector.words.dictionary import Dictionary
from entrelinhas.analysis.essays.corrector.words.lexicon import read_text
from entrelinhas.analysis.language.word_lists import old_spellings


def is_listed(word: str) -> bool:
    return _dictionary().has(word) or _dictionary().has(word.lower())


def is_word(word: str) -> bool:
    """In today's spelling or an old one."""
    return is_listed(word) or is_listed(word.capitalize()) or word.lower() in old_spellings()


@cache
def _dictionary() -> Dictionary:
    folder = Path(corrector.__file__).with_name("shipped")
    return Dictionary(read_text(folder / "affixes.txt.xz"), read_text(folder / "stems.txt.xz"))
