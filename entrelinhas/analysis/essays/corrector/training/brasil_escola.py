"""The Brasil Escola essays, as their students wrote them.

The graders' notes place commas and full stops. Their other corrections stand in the text, each just after the
student's own words ("analizar analisar"): these are taken out, and become labels.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import Any

from entrelinhas.analysis.essays.corrector.edits import KIND_OF, Edit, Gap
from entrelinhas.analysis.essays.corrector.marks import Kind
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.tokens import Token, find_passages
from entrelinhas.analysis.essays.corrector.training.examples import (
    Corrected,
    Correction,
    Slot,
    forms_of,
    matching,
    read_records,
)
from entrelinhas.analysis.essays.corrector.words.lexicon import UNACCENTED
from entrelinhas.analysis.essays.corrector.words.prepositions import PARTS
from entrelinhas.analysis.essays.corrector.words.speller import distance

# By the note, and the sign that stands before it.
SIGN_NOTES = {
    ("sem vírgula", ","): Edit.DROP_COMMA,
    ("ponto final", ","): Edit.END_SENTENCE,
    ("ponto final", ";"): Edit.END_SENTENCE,
    ("dois pontos", ","): Edit.TO_COLON,
    ("dois pontos", ";"): Edit.TO_COLON,
    ("vírgula", ";"): Edit.TO_COMMA,
    ("vírgula", ":"): Edit.TO_COMMA,
    ("sem dois pontos", ":"): Edit.DROP_SIGN,
    ("sem ponto e vírgula", ";"): Edit.DROP_SIGN,
    ("vírgula", "."): Edit.JOIN_SENTENCES,
    ("sem ponto final", "."): Edit.JOIN_SENTENCES,
    ("truncamento", "."): Edit.JOIN_SENTENCES,
}
GAP_NOTES = {"vírgula": Gap.COMMA, "ponto final": Gap.STOP}
OTHER_PUNCTUATION = re.compile("vírgula|ponto|pontuação|trunca|justapos|fragment")
NATURAL_PAIRS = frozenset(
    {"e é", "é e", "mas mais", "nós nos", "esta está", "por pôr", "pais país", "como com", "com como"}
)
SHAPES = [(2, 2), (2, 1), (1, 3), (1, 2), (1, 1)]


def essays(data: Path) -> list[dict[str, Any]]:
    return read_records(data / "essays" / "brasil-escola" / "essays.jsonl.xz")


def paragraphs(data: Path, proposer: Proposer) -> Iterator[Corrected]:
    records = essays(data)
    known_notes = {note["note"] for record in records for note in record["margin_notes"] or ()}
    for record in records:
        text = record["essay"]
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        notes = [
            (starts[note["paragraph"] - 1] + note["offset"], note["note"][1:-1].lower())
            for note in record["margin_notes"] or ()
            if note["paragraph"] < len(starts)
        ]
        for tokens in find_passages(text, proposer.lexicon.is_word):
            written = text[tokens[0].start : tokens[-1].end]
            has_note = not known_notes.isdisjoint(re.findall(r"\([^()]*[a-z]{3}[^()]*\)", written))
            # A space inside a word is left by a grader who changed part of it.
            if not has_note and not re.search(r"\[|\w- \w|\w -\w| [b-df-np-z] ", written):
                yield _corrected(tokens, notes, proposer)


def _corrected(tokens: list[Token], notes: list[tuple[int, str]], proposer: Proposer) -> Corrected:
    forms, at = [token.form for token in tokens], 0
    paragraph = Corrected([])
    ends: list[int] = []
    while at < len(forms):
        width, trace = find_trace(forms, at, proposer) or (1, 0)
        if trace:
            right = " ".join(forms[at + width : at + width + trace])
            paragraph.corrections.append(Correction(len(ends), width, right))
        paragraph.slots += map(Slot, forms[at : at + width])
        ends += [token.end for token in tokens[at : at + width]]
        at += width + trace
    forms = forms_of(paragraph.slots)
    for offset, note in notes:
        at = sum(end <= offset for end in ends) - 1
        if at < 0 or offset > tokens[-1].end + 1:
            continue
        if edit := SIGN_NOTES.get((note, forms[at])):
            paragraph.set(at, edit=edit)
        elif note in GAP_NOTES and forms[at] not in ",.;:":
            paragraph.set(at, gap=GAP_NOTES[note])
        elif OTHER_PUNCTUATION.search(note):
            paragraph.set(at, edit=None, gap=None)
        # The grader's capital after her full stop would give the answer away.
        if note == "ponto final" and at + 1 < len(forms) and forms[at] != ".":
            following = forms[at + 1]
            is_name = proposer.lexicon.entry(following).capital_share > 0.5
            paragraph.set(at + 1, form=following if is_name else following.lower())
    return paragraph


def find_trace(forms: list[str], at: int, proposer: Proposer) -> tuple[int, int] | None:
    """How many tokens the student wrote here, and how many of the next are the grader's version of them."""
    options = proposer.options(forms, at)
    for width, length in SHAPES:
        wrong, right = forms[at : at + width], forms[at + width : at + width + length]
        if len(right) < length or not all(form[0].isalpha() for form in wrong + right):
            continue
        if " ".join(wrong + right).lower() in NATURAL_PAIRS:
            return None
        edit = matching(options, wrong, " ".join(right))
        if edit and KIND_OF[edit] == Kind.GOVERNMENT:
            # "No ao" is a trace, but "de que" is not one of "que".
            if length == 1 and PARTS.get(wrong[0].lower(), ("", ""))[1] not in ("", "a", "que"):
                return width, length
        elif edit or _letters(wrong) == _letters(right):
            return width, length
        elif width == length == 1 and _look_alike(wrong[0].lower(), right[0].lower(), proposer):
            return 1, 1
    return None


def _letters(forms: list[str]) -> str:
    return "".join(forms).lower().translate(UNACCENTED).replace("-", "")


def _look_alike(wrong: str, right: str, proposer: Proposer) -> bool:
    shorter = min(len(wrong), len(right))
    if not proposer.lexicon.is_word(wrong):
        return distance(_letters([wrong]), _letters([right])) <= max(1, shorter // 3)
    if shorter < 5 or not (wrong[0] == right[0] or wrong[-4:] == right[-4:]):
        return False
    stem = max(5, ceil(0.7 * shorter))
    return wrong[:stem] == right[:stem] or distance(wrong, right) <= shorter // 4
