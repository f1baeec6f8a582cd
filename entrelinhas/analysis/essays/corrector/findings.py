"""Turns the network's scores for a paragraph into the errors that it suspects."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.essays.corrector.edits import KIND_OF, Edit, Gap, gap_kind
from entrelinhas.analysis.essays.corrector.marks import Kind
from entrelinhas.analysis.essays.corrector.options import Options
from entrelinhas.analysis.essays.corrector.tokens import quoted, starts_sentence
from entrelinhas.analysis.essays.corrector.variants import REACH, is_accepted
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon
from entrelinhas.analysis.essays.corrector.words.speller import sound

LEAST_CONFIDENCE = 0.15
# Enough to be shown, and less than the network has in most of its own findings.
BY_DICTIONARY = 0.5
SURE_CONTROLLER = 0.85
OFTEN_CAPITAL = 0.2
SIGNS = frozenset(",.;:!?…")
# In Zipf units: a word this common, and this close to its supposed correction, is no slip.
IN_USE, RIVAL = 3.0, 1.0
OPPOSITES = {Edit.PLURAL: Edit.SINGULAR, Edit.FEMININE: Edit.MASCULINE}
PHRASE = 2
"""Words this near, such as a noun's article and its adjective, cannot be mended in opposite ways."""
PLURALS = (Edit.PLURAL, Edit.VERB_PLURAL)
DETERMINERS = frozenset(
    "os as uns umas esses essas estes estas alguns algumas muitos muitas seus suas".split()  # noqa: SIM905
)
SPELLINGS = (Edit.RESPELL, Edit.ACCENT)
WE = re.compile(r"(?:^|[.,;:!?] |que )(?:nós|eu e(?: \w+){1,3}|(?:\w+ ){1,3}e eu)(?: não| já| também)?$")


class Judged(NamedTuple):
    """A paragraph, with the network's probabilities for each token."""

    forms: list[str]
    options: list[Options]
    edits: NDArray[np.float32]
    gaps: NDArray[np.float32]
    controllers: list[int | None]
    """The token that each agrees with, where the network is sure."""

    def form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""


class Finding(NamedTuple):
    at: int
    width: int
    """In tokens. With none, something is missing after the token."""
    edit: Edit | Gap
    kind: Kind
    replacement: str | None
    confidence: float


def find(paragraph: Judged, lexicon: Lexicon) -> Iterator[Finding]:
    """Findings may overlap."""
    is_quoted, last = quoted(paragraph.forms), len(paragraph.forms) - 1
    for at in np.flatnonzero(1 - paragraph.edits[:, Edit.KEEP] >= LEAST_CONFIDENCE).tolist():
        chances = paragraph.edits[at]
        edit = Edit(1 + int(chances[1:].argmax()))
        # Doubt about which edit mends it counts half as much as doubt that it is wrong.
        confidence = float(1 - chances[Edit.KEEP] + chances[edit]) / 2
        if edit is Edit.VERB_PLURAL and Edit.VERB_WE in paragraph.options[at] and _follows_we(paragraph, at):
            edit = Edit.VERB_WE
        replacement, width = paragraph.options[at][edit]
        if not is_quoted[at] and not _is_left_alone(paragraph, at, edit, replacement, lexicon):
            yield Finding(at, width, edit, KIND_OF[edit], replacement, confidence)
    for at, options in enumerate(paragraph.options):
        if not is_quoted[at] and (right := _plain_misspelling(paragraph.forms[at], options, lexicon)):
            yield Finding(at, 1, Edit.RESPELL, Kind.SPELLING, right, BY_DICTIONARY)
    for at in np.flatnonzero(1 - paragraph.gaps[:, Gap.NOTHING] >= LEAST_CONFIDENCE).tolist():
        chances = paragraph.gaps[at]
        gap = Gap(1 + int(chances[1:].argmax()))
        is_bare = SIGNS.isdisjoint(form[0] for form in paragraph.forms[at : at + 2])
        if is_bare and not any(is_quoted[at : at + 2]) and (at < last or gap == Gap.STOP):
            kind, sign = gap_kind(gap, at == last), "," if gap == Gap.COMMA else "."
            yield Finding(at, 0, gap, kind, sign, float(1 - chances[Gap.NOTHING] + chances[gap]) / 2)


def _plain_misspelling(form: str, options: Options, lexicon: Lexicon) -> str | None:
    """The far commoner word that a non-word sounds like. The network takes a common slip for a new word."""
    right, entry = Edit.RESPELL in options and options[Edit.RESPELL].replacement, lexicon.entry(form)
    if not right or not form.islower() or lexicon.is_word(form) or entry.english_zipf or entry.capital_share:
        return None
    return right if sound(form) == sound(right) and lexicon.zipf(right) > entry.zipf + RIVAL else None


def _follows_we(paragraph: Judged, at: int) -> bool:
    """Essays so seldom speak in the first person that the network takes any plural subject for "they"."""
    return bool(WE.search(" ".join(paragraph.forms[max(0, at - REACH) : at]).lower()))


def _is_left_alone(paragraph: Judged, at: int, edit: Edit, replacement: str | None, lexicon: Lexicon) -> bool:
    """Accepted variants, names, titles of works, foreign words and new ones."""
    if is_accepted(paragraph.forms, at, edit):
        return True
    form, entry = paragraph.forms[at], lexicon.entry(paragraph.forms[at])
    if edit in (Edit.RESPELL, Edit.SPLIT) and not lexicon.is_word(form) and entry.english_zipf > entry.zipf:
        return True
    sounds_alike = sound(form.lower()) == sound((replacement or "").lower())
    # A rare word may be meant, one that many use is newer than the dictionary, and one like no other coined.
    may_be_right = (
        replacement is None
        or lexicon.is_word(form)
        or entry.zipf >= max(IN_USE, lexicon.zipf(replacement) - RIVAL)
    )
    if edit == Edit.RESPELL and may_be_right and not (sounds_alike or form.lower() in lexicon.slips):
        return True
    if not form[0].isupper():
        return False
    is_first, leads_name = starts_sentence(paragraph.forms, at), paragraph.form(at + 1)[:1].isupper()
    if edit == Edit.LOWER:
        follows_name = paragraph.form(at - 1)[:1].isupper() and not starts_sentence(paragraph.forms, at - 1)
        return leads_name or follows_name or entry.capital_share >= OFTEN_CAPITAL
    if edit in SPELLINGS:
        # Only a name is in the dictionary with its capital.
        is_common_word = replacement is not None and not lexicon.dictionary.has(replacement)
        is_plain_start = is_first and not leads_name and not entry.capital_share
        return not (is_common_word and (sounds_alike or is_plain_start))
    return not is_first and KIND_OF[edit] not in (Kind.HYPHEN, Kind.CRASE)


def may_lack_plural(paragraph: Judged, finding: Finding) -> bool:
    """Whether a word that is to be respelt stands just after what looks like a plural, and is none."""
    before = paragraph.form(finding.at - 1 - (paragraph.form(finding.at - 1) == "que"))
    return before.endswith("s") and finding.width == 1 and not (finding.replacement or "").endswith("s")


def in_one_number(paragraph: Judged, findings: list[Finding]) -> Iterator[Finding]:
    """In "as pessoa vai", the article stays and the noun takes the plural, if a later word is to take it."""
    plurals = {each.at for each in findings if each.width and each.edit in PLURALS}
    for each in findings:
        noun = each.at + 1
        clause = takewhile(lambda at: paragraph.form(at)[:1].isalpha(), range(noun + 1, noun + REACH))
        is_article = each.edit is Edit.SINGULAR and paragraph.form(each.at).lower() in DETERMINERS
        if not is_article or plurals.isdisjoint(clause):
            yield each
        elif option := paragraph.options[noun].get(Edit.PLURAL):
            yield each._replace(at=noun, edit=Edit.PLURAL, replacement=option.replacement)
        # A misspelt noun has no plural to offer until it is mended and read again.


def without_clashes(findings: list[Finding]) -> list[Finding]:
    """In order. Of two that touch the same tokens, or that mend one disagreement, the likelier stays."""
    kept: dict[int, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: -finding.confidence):
        near = (other for at in range(finding.at - PHRASE, finding.at + PHRASE + 1) for other in kept[at])
        if not any(_clash(finding, other) or _clash(other, finding) for other in near):
            kept[finding.at].append(finding)
    return sorted(chain.from_iterable(kept.values()), key=lambda finding: (finding.at, not finding.width))


def _clash(one: Finding, other: Finding) -> bool:
    if not one.width:
        # The capital after a missing full stop is the same error.
        inside = other.at <= one.at < other.at + other.width - 1
        return inside or (one.edit is Gap.STOP and other.at == one.at + 1 and other.kind == Kind.CAPITAL)
    if not other.width:
        return False
    is_opposite = OPPOSITES.get(Edit(one.edit)) == other.edit and abs(one.at - other.at) <= PHRASE
    is_one_fault = one.kind == Kind.RUN_ON and other.kind == Kind.CAPITAL and other.at == one.at + 1
    return is_opposite or is_one_fault or one.at <= other.at < one.at + one.width
