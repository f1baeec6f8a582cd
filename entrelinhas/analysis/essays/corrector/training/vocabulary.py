"""Writes the lexicon's files."""

import re
from collections import Counter
from collections.abc import Iterable
from math import log10
from pathlib import Path

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.options import WORD, Proposer
from entrelinhas.analysis.essays.corrector.tokens import TOKEN
from entrelinhas.analysis.essays.corrector.training.examples import Corrected, forms_of, matching
from entrelinhas.analysis.essays.corrector.words.dictionary import Dictionary
from entrelinhas.analysis.essays.corrector.words.lexicon import UNACCENTED, write_lines
from entrelinhas.analysis.essays.corrector.words.speller import distance

RAREST_LISTED, RAREST_OTHER, RAREST_ENGLISH = 1.0, 1.8, 2.5
ESSAY_WEIGHT = 0.3
# Graders change these, and the dictionaries accept them.
VARIANTS = re.compile(r"[dn]?(?:es[st][ea]s?|is[st]o)|dentre|presidenta|óptica|pontuar|vêem")


def write_dictionary(source: Path, folder: Path) -> Dictionary:
    """`source` is the path of a Hunspell dictionary without its .aff or .dic."""
    affixes, stems = (source.with_suffix(end).read_text("utf-8-sig") for end in (".aff", ".dic"))
    write_lines(folder / "affixes.txt.xz", affixes.splitlines())
    write_lines(folder / "stems.txt.xz", stems.splitlines())
    return Dictionary(affixes, stems)


def write_words(texts: Iterable[str], dictionary: Dictionary, folder: Path) -> None:
    """Blends the frequencies of the language at large with those of the essays."""
    from wordfreq import get_frequency_dict

    general, english = get_frequency_dict("pt"), get_frequency_dict("en")
    counts, inside, capitals = Counter[str](), Counter[str](), Counter[str]()
    for text in texts:
        forms = TOKEN.findall(text)
        for before, form in zip([".", *forms], forms, strict=False):
            counts[word := form.lower()] += 1
            if before[0].isalpha() or before == ",":
                inside[word] += 1
                capitals[word] += form[0].isupper()
    total, lines = counts.total(), []
    for word in sorted(filter(WORD.fullmatch, {*general, *english, *counts})):
        is_listed = dictionary.has(word) or dictionary.has(word.title())
        # An essay's misspelling must look as unfamiliar in training as a new one will.
        own = counts[word] / total if is_listed or counts[word] >= 10 else 0
        zipf = _zipf((1 - ESSAY_WEIGHT) * general.get(word, 0) + ESSAY_WEIGHT * own)
        abroad = _zipf(english.get(word, 0))
        abroad *= abroad >= RAREST_ENGLISH
        if abroad or zipf >= (RAREST_LISTED if is_listed else RAREST_OTHER):
            share = capitals[word] / (inside[word] + 1)
            lines.append(f"{word} {zipf:.1f} {abroad:.1f} {share:.1f} {is_listed:d}")
    write_lines(folder / "words.txt.xz", lines)


def find_slips(paragraphs: Iterable[Corrected], proposer: Proposer) -> dict[str, str]:
    """The corrections of spelling that recur, and that no other edit makes."""
    counts = Counter[tuple[str, str]]()
    for paragraph in paragraphs:
        forms = forms_of(paragraph.slots)
        for at, width, right in paragraph.corrections:
            edit = matching(proposer.options(forms, at), forms[at : at + width], right)
            if width == 1 and edit in (None, Edit.RESPELL) and WORD.fullmatch(right) and forms[at].islower():
                counts[forms[at], right.lower()] += 1
    return {
        wrong: right
        for (wrong, right), count in reversed(counts.most_common())
        if count >= 2 and _is_slip(wrong, right, count, proposer)
    }


def _is_slip(wrong: str, right: str, count: int, proposer: Proposer) -> bool:
    lexicon, apart = proposer.lexicon, distance(wrong.translate(UNACCENTED), right.translate(UNACCENTED))
    if not apart or not lexicon.dictionary.has(right) or VARIANTS.fullmatch(wrong):
        return False
    if not lexicon.is_word(wrong):
        return apart <= 4
    # A word that exists counts only if graders correct a fair share of its uses.
    return len(wrong) > 3 and apart <= 2 and log10(count) > lexicon.zipf(wrong) - 4.3


def _zipf(frequency: float) -> float:
    return max(0.0, log10(frequency) + 9) if frequency else 0.0
