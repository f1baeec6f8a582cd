"""The exam's rules. Each annuls or caps only past a threshold that honest essays all but never reach."""

from collections.abc import Iterator, Sequence

import numpy as np

from entrelinhas.analysis.essays.checks import register
from entrelinhas.analysis.essays.checks.conduct import misconduct
from entrelinhas.analysis.essays.checks.findings import ANNUL, CAP, REVIEW, Finding
from entrelinhas.analysis.essays.estimate.linear import sigmoid
from entrelinhas.analysis.essays.proposal.rights import against_rights
from entrelinhas.analysis.essays.reading import Reading
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.padding import CONNECTIVES, COPIED, EMPTY, REPEATED
from entrelinhas.analysis.essays.text.spans import Span, keys
from entrelinhas.analysis.essays.theme.passages import Passage
from entrelinhas.analysis.essays.theme.subjects import has_theme
from entrelinhas.analysis.essays.theme.topic import Relevance

# Pairs give the threshold for a review, then the one for strong evidence.
# Seven handwritten lines hold about 50 words in a large hand and 80 in a small one.
SHORT = (80, 50)
COPIED_SHARE = (0.15, 0.4)
FOREIGN_SHARE = (0.25, 0.6)
NARRATION = (0.06, 0.11)
SALAD_PERPLEXITY = (14, 20)
# About what a misspelt word adds, in nats. It surprises the model, and is in its right place.
MISSPELT_SURPRISAL = 5
CONCRETE = 0.03
RHYMING = 0.7
IDLE = (REPEATED, CONNECTIVES, EMPTY)
PADDING_SHARE = 0.1
TANGENT = 2.0
OVERLONG = 800
FEWEST_WORDS = 20


def apply_rules(
    reading: Reading,
    relevance: Relevance,
    passages: Sequence[Passage],
    surely_apart: float,
    references: Sequence[Span] = (),
    argues: bool = True,
    misspelt: int = 0,
) -> list[Finding]:
    """The findings, with the most basic first: the first that annuls is the reason given.

    An essay `argues` if it has a proposal, or an operator between two paragraphs. `misspelt` counts words.
    """
    draft = reading.draft
    findings = list(_length(draft))
    if len(draft.keys) >= FEWEST_WORDS:
        findings += _language(draft)
        if not any(each.rule == "other_language" and each.effect == ANNUL for each in findings):
            is_fluent = (reading.style.perplexity or 0) < SALAD_PERPLEXITY[0]
            findings += _salad(reading, misspelt)
            findings += [*_topic(draft, relevance, certain=is_fluent), *_genre(draft, argues)]
            # In a text that is odd throughout, no passage stands apart.
            if not any(each.rule in ("word_salad", "off_topic", "poem", "story") for each in findings):
                findings += _disconnection(draft, passages, surely_apart, references)
            findings += [*misconduct(draft), *against_rights(draft)]
    return findings


def least_fluent(reading: Reading, count: int = 3) -> list[tuple[Span, float]]:
    """Sentences less fluent than the essay as a whole, with their perplexity."""
    style, sentences = reading.style, reading.draft.sentences
    if not len(style.surprisal):
        return []
    sizes = np.bincount(style.sentence, minlength=len(sentences))
    sums = np.bincount(style.sentence, style.surprisal, len(sentences))
    # Few subwords of a sentence are masked, so its mean is drawn towards the essay's.
    means = (sums + 2 * style.surprisal.mean()) / (sizes + 2)
    worst = [at for at in np.argsort(-means)[:count] if sizes[at] > 1 and means[at] >= style.surprisal.mean()]
    return [(sentences[at].span, float(np.exp(means[at]))) for at in worst]


def _length(draft: Draft) -> Iterator[Finding]:
    own, copied = len(draft.keys), draft.padding.count(COPIED)
    share = copied / max(1, own + copied)
    if not draft.words:
        yield Finding("blank", ANNUL, 0)
        return
    if share >= COPIED_SHARE[0]:
        strong = ANNUL if own <= SHORT[1] else CAP
        yield Finding("copied", strong if share >= COPIED_SHARE[1] else REVIEW, share, draft.passages(COPIED))
    if own <= SHORT[0]:
        yield Finding("too_short", ANNUL if own <= SHORT[1] else REVIEW, own)
    if own > OVERLONG:
        yield Finding("too_long", REVIEW, own)
    if (padded := draft.share(*IDLE)) >= PADDING_SHARE:
        yield Finding(
            "padded", REVIEW, padded, sorted(span for kind in IDLE for span in draft.passages(kind))
        )


def _language(draft: Draft) -> Iterator[Finding]:
    if (share := register.foreign_share(draft)) >= FOREIGN_SHARE[0]:
        effect = ANNUL if share >= FOREIGN_SHARE[1] else REVIEW
        yield Finding("other_language", effect, share, register.foreign_sentences(draft))


def _salad(reading: Reading, misspelt: int) -> Iterator[Finding]:
    surprisal, perplexity = reading.style.surprisal, reading.style.perplexity
    excused = np.exp(MISSPELT_SURPRISAL * misspelt / len(reading.draft.keys))
    if perplexity and perplexity >= SALAD_PERPLEXITY[0] * excused:
        # A short text's perplexity is noisy, so the cap takes its mean less a standard error.
        lowest = np.exp(surprisal.mean() - surprisal.std() / np.sqrt(len(surprisal))) / excused
        spans = [span for span, _ in least_fluent(reading)]
        yield Finding("word_salad", CAP if lowest >= SALAD_PERPLEXITY[1] else REVIEW, perplexity, spans)


def _topic(draft: Draft, relevance: Relevance, certain: bool) -> Iterator[Finding]:
    if not has_theme(draft.essay.prompt):
        yield Finding("no_theme", REVIEW, 0)
    elif relevance.score < 0:
        strong = certain and relevance.surely_off
        yield Finding("off_topic", ANNUL if strong else REVIEW, sigmoid(relevance.score), draft.paragraphs)
    elif relevance.score < TANGENT:
        # At any threshold graders disagree with about half of these, so the exam's cap takes a missing part.
        yield Finding("tangent", REVIEW, sigmoid(relevance.score), draft.paragraphs)


def _genre(draft: Draft, argues: bool) -> Iterator[Finding]:
    lines, rhyming = register.verses(draft)
    if lines:
        yield Finding("poem", ANNUL if rhyming >= RHYMING else REVIEW, rhyming, lines[:4])
    elif (rate := register.narration(draft.keys)) >= NARRATION[0]:
        telling = sorted(draft.sentences, key=lambda sentence: -register.narration(keys(sentence.text)))
        spans = sorted(sentence.span for sentence in telling[:3])
        yield Finding("story", ANNUL if rate >= NARRATION[1] else REVIEW, rate, spans)
    elif not argues and len(draft.keys) > SHORT[0] and register.abstraction(draft.keys) < CONCRETE:
        yield Finding("story", REVIEW, rate, [draft.sentences[0].span])


def _disconnection(
    draft: Draft, passages: Sequence[Passage], certain: float, references: Sequence[Span]
) -> Iterator[Finding]:
    for passage in sorted(passages, key=lambda passage: passage.belonging):
        first, last = (draft.sentences[passage.sentences[at]].span for at in (0, -1))
        # A film or a novel that is cited reads like another subject, and is what the exam asks for.
        cites = any(first.start <= each.start < last.end for each in references)
        is_sure, opens = passage.belonging < certain, passage.sentences[0] == 0
        if passage.belonging < 0 and (is_sure or not (cites and opens)):
            effect = ANNUL if is_sure and not cites else REVIEW
            yield Finding("disconnected", effect, sigmoid(passage.belonging), [Span(first.start, last.end)])
            return
