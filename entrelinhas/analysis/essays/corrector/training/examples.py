"""Paragraphs whose tokens carry the edit that each needs."""

import json
import lzma
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.options import Options, Proposer
from entrelinhas.analysis.essays.corrector.tokens import starts_sentence, typeset
from entrelinhas.analysis.essays.corrector.words import usage

RAREST_TRUSTED = 1.5


class Slot(NamedTuple):
    """A token. A label that is None is not known, and teaches nothing."""

    form: str
    edit: Edit | None = Edit.KEEP
    gap: Gap | None = Gap.NOTHING
    key: int = -1
    controller: int | None = None
    """The key of the word that it agrees with."""


Example = list[Slot]


class Correction(NamedTuple):
    at: int
    width: int
    right: str


@dataclass
class Corrected:
    """A student's paragraph, with its plain labels and the corrections yet to be matched to edits."""

    slots: Example
    corrections: list[Correction] = field(default_factory=list)

    def set(self, at: int, **labels: Any) -> None:
        if 0 <= at < len(self.slots):
            self.slots[at] = self.slots[at]._replace(**labels)


def read_records(path: Path) -> list[dict[str, Any]]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def forms_of(slots: Sequence[Slot]) -> list[str]:
    return [slot.form for slot in slots]


def matching(options: Options, wrong: Sequence[str], right: str) -> Edit | None:
    """The edit that makes this correction. Case counts only where nothing else changes."""
    is_case_only = typeset(wrong)[0].lower() == right.lower()
    for edit, (replacement, width) in options.items():
        same = replacement == right if is_case_only else (replacement or "").lower() == right.lower()
        if same and width == len(wrong) and replacement is not None:
            return edit
    return None


def labelled(paragraph: Corrected, proposer: Proposer) -> Example:
    result, forms = Corrected(list(paragraph.slots)), forms_of(paragraph.slots)
    for at, edit in _plain_errors(forms, proposer):
        result.set(at, edit=edit)
    for at in unclosed_links(forms):
        result.set(at, gap=Gap.COMMA)
    for at, width, right in paragraph.corrections:
        options = proposer.options(forms, at)
        edit = matching(options, forms[at : at + width], right)
        if edit is None and width == 1 and not proposer.lexicon.is_word(forms[at]):
            edit = Edit.RESPELL
        # A capital after a new full stop is part of that correction.
        follows_stop = at and result.slots[at - 1].edit == Edit.END_SENTENCE
        result.set(at, edit=None if follows_stop and edit == Edit.UPPER else edit)
        for later in range(at + 1, at + width):
            result.set(later, edit=None)
    return result.slots


def _plain_errors(forms: list[str], proposer: Proposer) -> Iterator[tuple[int, Edit | None]]:
    """Graders pass over errors that need no context, which must not be learnt as right."""
    lexicon = proposer.lexicon
    for at, form in enumerate(forms):
        phrases = {form.lower(), " ".join(forms[at : at + 2]).lower()} & usage.INFORMAL.keys()
        if (form.islower() or starts_sentence(forms, at)) and not all(
            map(usage.SOMETIMES_FORMAL.fullmatch, phrases)
        ):
            yield at, Edit.INFORMAL
        elif form.islower() and not lexicon.is_word(form):
            entry = lexicon.entry(form)
            if entry.english_zipf < entry.zipf and Edit.ACCENT in proposer.options(forms, at):
                yield at, Edit.ACCENT
            elif entry.zipf < RAREST_TRUSTED and not entry.english_zipf:
                yield at, None


def unclosed_links(forms: list[str]) -> Iterator[int]:
    """The last token of each linking phrase that opens a sentence and lacks its comma."""
    for start in filter(partial(starts_sentence, forms), range(len(forms))):
        for stop in range(start + 1, min(start + usage.LONGEST_LINK + 1, len(forms))):
            is_link = usage.LINKING.fullmatch(" ".join(forms[start:stop]).lower())
            if is_link and forms[stop].isalpha() and forms[stop] != "que":
                yield stop - 1
