"""More examples of the errors that a paragraph seldom gives room for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.tokens import TOKEN
from entrelinhas.analysis.essays.corrector.training.examples import Example, Slot, forms_of, matching
from entrelinhas.analysis.essays.corrector.training.faults import Faults

SENTENCES = Path(__file__).with_name("sentences.txt")
MARKED = re.compile(r"\{(.*?)>(.*?)\}")
LIKELY, MOST_OF_EACH, LONGEST = 0.1, 12, 45
COMMON = (Edit.ADD_CRASE, Edit.DROP_CRASE, Edit.VERB_PLURAL)


def written(proposer: Proposer) -> Iterator[Example]:
    """Each model-written sentence, wrong and then mended where one phrase mends it."""
    for line in SENTENCES.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        forms = TOKEN.findall(MARKED.sub(r"\1", line))
        slots, is_mendable = [Slot(form) for form in forms], True
        if match := MARKED.search(line):
            at, wrong = len(TOKEN.findall(line[: match.start()])), match[1].split()
            options = proposer.options(forms, at)
            is_mendable = bool(match[2]) or Edit.INFORMAL not in options
            edit = matching(options, wrong, match[2]) if is_mendable else Edit.INFORMAL
            slots[at : at + len(wrong)] = [Slot(wrong[0], edit), *(Slot(form, None) for form in wrong[1:])]
            yield slots
        if is_mendable:
            yield [Slot(form) for form in TOKEN.findall(MARKED.sub(r"\2", line))]


def with_room(examples: Iterable[Example], faults: Faults) -> Iterator[Example]:
    """Sentences in which a rare error is likely to be planted, a few for each such error."""
    seen, random = Counter[tuple[Edit, str]](), Random(0)
    for example in examples:
        stops = [at + 1 for at, slot in enumerate(example) if slot.form == "."]
        for start, stop in zip([0, *stops], stops, strict=False):
            if stop - start > LONGEST or example[stop - 1].edit != Edit.KEEP:
                continue
            forms = forms_of(example[start:stop])
            sites = {
                (fault.edit, fault.wrong.lower())
                for at in range(len(forms))
                for fault in faults.at(forms, at, random)
                if fault.chance >= LIKELY and fault.edit not in COMMON
            }
            if any(seen[site] < MOST_OF_EACH for site in sites):
                seen.update(sites)
                yield example[start:stop]
