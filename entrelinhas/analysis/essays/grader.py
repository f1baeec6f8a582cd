"""Grades essays: one reading of each serves the checks, the rules, the grade and the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from entrelinhas.analysis.encoder.encoder import sample_lines
from entrelinhas.analysis.encoder.threads import run_side_by_side, threads_for
from entrelinhas.analysis.essays import release
from entrelinhas.analysis.essays.bundle import encoders_of, load_bundle, theme_hash, vocabulary_of
from entrelinhas.analysis.essays.checks import rules
from entrelinhas.analysis.essays.checks.copies import TEMPLATE, fingerprints, stock_share
from entrelinhas.analysis.essays.checks.findings import ANNUL, REVIEW, Finding
from entrelinhas.analysis.essays.corrector.corrector import Corrector
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, Essay
from entrelinhas.analysis.essays.estimate import tuned
from entrelinhas.analysis.essays.estimate.features import traits_of
from entrelinhas.analysis.essays.estimate.levels import Grade, Scale, capped
from entrelinhas.analysis.essays.estimate.linear import sigmoid
from entrelinhas.analysis.essays.estimate.networks import Example
from entrelinhas.analysis.essays.evidence import Evidence
from entrelinhas.analysis.essays.grid.blend import Blend, held_under
from entrelinhas.analysis.essays.grid.examiner import Examiner
from entrelinhas.analysis.essays.grid.reasons import reasons_of
from entrelinhas.analysis.essays.measuring import gather
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.reading import Meaning, Reading
from entrelinhas.analysis.essays.text.draft import Draft, prepare
from entrelinhas.analysis.essays.text.padding import CONNECTIVES, COPIED, EMPTY, REPEATED
from entrelinhas.analysis.essays.theme.subjects import names_subject
from entrelinhas.analysis.essays.theme.topic import Relevance, Subject, nearness, subject_of
from entrelinhas.analysis.essays.training.plan import GRADER, OFF_TOPIC
from entrelinhas.analysis.essays.verdict import Reason


@dataclass(frozen=True)
class Assessment:
    relevance: float
    perplexity: float | None
    c2_zero_probability: float
    c2_low_probability: float
    estimates: list[float]
    """The five competences, under their ceilings, before calibration and rounding."""
    prior: list[float]
    """The learned estimate alone, which a fine-tuned grader starts from."""
    margin: float
    findings: list[Finding]
    evidence: Evidence
    marks: Sequence[Mark]
    phrases: set[int]
    is_prompt_seen: bool
    reasons: list[Reason]

    @property
    def ceilings(self) -> list[int]:
        return self.evidence["ceilings"]

    @property
    def grade(self) -> Grade:
        return Scale(self.margin).grade(self.estimates, self.findings, self.ceilings)

    @property
    def annulled(self) -> str | None:
        return next((finding.rule for finding in self.findings if finding.effect == ANNUL), None)

    def has(self, rule: str) -> bool:
        return any(finding.rule == rule for finding in self.findings)


def sample_essay() -> Essay:
    """Something to read, so that whatever is loaded on first use is loaded."""
    lines = sample_lines("check")
    return Essay("\n".join(lines), None, lines[0], "", "")


class Grader:
    def __init__(
        self, device: str | None = None, precision: str = "float", trained: Path | None = None
    ) -> None:
        """`trained` has a folder for each network that was fine-tuned on top of the shipped grader."""
        self._bundle, self.encoders = load_bundle(release.SHIPPED), encoders_of(release.SHIPPED)
        self._reader = Reader(
            **self.encoders, device=device, precision=precision, vocabulary=vocabulary_of(release.SHIPPED)
        )
        self._encoder = encoder = self._reader.style_encoder
        sample = sample_essay()
        # One part's Python runs while the other's weights are being read.
        loaders: list[partial[Any]] = [partial(Corrector, encoder), partial(self._reader.read, [sample])]
        self._corrector: Corrector = run_side_by_side(call, loaders, threads_for(encoder.device))[0]
        self._examiner, self._blend = Examiner(release.GRID, self._bundle), Blend.load(release.GRID)
        self._tuned = {
            kind: tuned.load(kind, trained / kind, encoder.device)
            for kind in (GRADER, OFF_TOPIC)
            if trained and (trained / kind).exists()
        }
        self._stock = set(self._bundle.stock_phrases.tolist())
        self._themes = {
            *self._bundle.themes.tolist(),
            *(n for each in self._tuned.values() for n in each.card["themes"]),
        }

    def grade(self, essays: Sequence[Essay]) -> list[Assessment]:
        if (device := self._encoder.device).type != "cpu":
            return self._grade(essays)
        # The cores take an essay each, so that none waits while another runs the rules.
        order = sorted(range(len(essays)), key=lambda at: -len(essays[at].text))
        # numpy's products here are tiny, and its idle threads would spin on the cores.
        with threadpool_limits(1, "blas"):
            graded = run_side_by_side(self._grade, [[essays[at]] for at in order], threads_for(device))
        return [graded[place][0] for place in np.argsort(order)]

    def _grade(self, essays: Sequence[Essay]) -> list[Assessment]:
        marks = self._corrector.correct([essay.text for essay in essays])
        return [self.assess(*each) for each in zip(self._reader.read(essays), marks, strict=True)]

    def relevance(self, essay: Essay) -> Relevance:
        """The topic check alone, which spares the larger encoder."""
        draft = prepare(essay)
        (meaning,) = self._reader.meanings([[sentence.text for sentence in draft.sentences]])
        subject = subject_of(self._reader.read_prompt(essay.prompt), self._bundle.topic.background)
        return self._relevance(draft, meaning, subject) if draft.sentences else Relevance(-np.inf, False)

    def assess(self, reading: Reading, marks: Sequence[Mark] = ()) -> Assessment:
        bundle, draft, background = self._bundle, reading.draft, self._bundle.topic.background
        subject = subject_of(reading.prompt, background)
        relevance, passages, risks = Relevance(-np.inf, False), [], (1.0, 1.0)
        prior = estimates = np.zeros(len(COMPETENCES))
        margin, found = bundle.marker.margin, None
        if draft.sentences:
            relevance = self._relevance(draft, reading.meaning, subject)
            passages = bundle.passages.passages(reading.meaning, subject, background)
            marked = bundle.marker(traits_of(reading, nearness(background.essay(reading.meaning), subject)))
            margin, risks = marked.margin, (marked.c2_zero, marked.c2_low)
            # Padding is not read at all, and costs up to a level so that what slips through gains nothing.
            cost = STEP * draft.share(COPIED, REPEATED, CONNECTIVES, EMPTY)
            found = self._examiner.examine(draft, reading.meaning, reading.prompt, marks)
            learned = marked.estimates - self._blend.shifts.get(self._encoder.precision, 0)
            prior = learned - cost
            estimates = self._blend([each.signals for each in found.verdicts], learned) - cost
            if GRADER in self._tuned:
                estimates = self._tuned[GRADER].network.predict([Example(draft, prior.tolist())])[0]
        cited = [each.span for each in found.references] if found else []
        argues = bool(found and (found.proposal or found.links.operators))
        misspelt = sum(mark.kind in (Kind.SPELLING, Kind.ACCENT) for mark in marks)
        findings = rules.apply_rules(
            reading, relevance, passages, bundle.passages.certain, cited, argues, misspelt
        )
        verdicts, phrases = found.verdicts if found else [], fingerprints(draft)
        if any(finding.effect == ANNUL for finding in findings):
            risks = (1.0, 1.0)
        else:
            findings += [finding for verdict in verdicts for finding in verdict.findings]
        if (stock := stock_share(phrases, self._stock)) >= TEMPLATE:
            findings.append(Finding("template", REVIEW, stock))
        evidence = gather(reading, lambda part: bundle.passages.relevance(part, subject, background), found)
        evidence["ceilings"] = capped([verdict.ceiling for verdict in verdicts], findings)
        evidence["stock"] = round(stock, 3)
        return Assessment(
            relevance=sigmoid(relevance.score),
            perplexity=reading.style.perplexity,
            c2_zero_probability=risks[0],
            c2_low_probability=risks[1],
            estimates=held_under(estimates, evidence["ceilings"]).tolist(),
            prior=prior.tolist(),
            margin=self._tuned[GRADER].card["margin"] if GRADER in self._tuned else margin,
            findings=findings,
            evidence=evidence,
            marks=marks,
            phrases=phrases - self._stock,
            is_prompt_seen=theme_hash(draft.essay.prompt_title) in self._themes,
            reasons=reasons_of(draft, verdicts, findings, GRADER in self._tuned),
        )

    def _relevance(self, draft: Draft, meaning: Meaning, subject: Subject) -> Relevance:
        topic = self._bundle.topic
        shipped = topic.judge(topic.background.essay(meaning), subject)
        if not names_subject(draft.essay.prompt, self._bundle.subject_words):
            shipped = shipped._replace(surely_off=False)
        if (own := self._tuned.get(OFF_TOPIC)) is None:
            return shipped
        score = float(own.network.predict([Example(draft)])[0, 0]) - own.card["threshold"]
        # A school's few essays cannot measure a rare false alarm, so annulling takes both models.
        return Relevance(score, shipped.surely_off and score < 0)
