"""Finds the evidence of the five competences, and has each judged."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from entrelinhas.analysis.essays.argument.order import find_misplaced
from entrelinhas.analysis.essays.argument.plan import Plan, find_plan, judge_plan
from entrelinhas.analysis.essays.argument.roles import RoleModel
from entrelinhas.analysis.essays.bundle import Bundle
from entrelinhas.analysis.essays.cohesion.level import Links, find_links, judge_cohesion
from entrelinhas.analysis.essays.corrector.marks import Mark
from entrelinhas.analysis.essays.estimate.linear import Linear
from entrelinhas.analysis.essays.grid.faults import with_drift, with_gaps, with_misplaced
from entrelinhas.analysis.essays.proposal.level import judge_proposal
from entrelinhas.analysis.essays.proposal.proposals import Proposal, best_proposal
from entrelinhas.analysis.essays.proposal.tagger import Tagger
from entrelinhas.analysis.essays.reading import Meaning
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.theme.drift import find_drift
from entrelinhas.analysis.essays.theme.level import judge_theme
from entrelinhas.analysis.essays.theme.parts import Part, find_parts
from entrelinhas.analysis.essays.theme.repertoire import Reference, find_references
from entrelinhas.analysis.essays.theme.topic import Subject
from entrelinhas.analysis.essays.theme.treatment import missed, signals_of
from entrelinhas.analysis.essays.verdict import Verdict
from entrelinhas.analysis.essays.weights import from_bytes
from entrelinhas.analysis.essays.writing import judge_writing

TAGGER, ROLES, PARTS = "proposals.safetensors", "roles.safetensors", "parts.safetensors"


class Examination(NamedTuple):
    parts: list[Part]
    references: list[Reference]
    plan: Plan
    links: Links
    proposal: Proposal | None
    verdicts: list[Verdict]


class Examiner:
    def __init__(self, folder: Path, bundle: Bundle) -> None:
        self._tagger = Tagger.load(folder / TAGGER)
        self._roles = from_bytes(RoleModel, (folder / ROLES).read_bytes())
        self._treats = from_bytes(Linear, (folder / PARTS).read_bytes())
        self._passages, self._topic = bundle.passages, bundle.topic

    def examine(self, draft: Draft, meaning: Meaning, prompt: Meaning, marks: Sequence[Mark]) -> Examination:
        """The draft has at least one sentence."""
        background = self._topic.background
        # The theme alone, so that a grade is the same with or without supporting texts.
        theme, essay = Subject(background.theme(prompt), None), background.essay(meaning)
        proposal, links = best_proposal(draft, self._tagger(meaning)), find_links(draft)
        plan = find_plan(draft, self._roles(meaning), essay.sentences, links.devices)

        def relevance_of(sentences: Sequence[int]) -> float:
            return self._passages.relevance(meaning.part(sentences), theme, background)

        references = find_references(draft, proposal, relevance_of)
        parts = find_parts(draft, marks)
        table = signals_of(parts, meaning, essay, prompt, background)
        relevance = self._topic.judge(essay, theme).score
        gaps = missed(parts, table, relevance, self._treats)
        verdicts = [
            judge_writing(draft, marks),
            judge_theme(draft, plan, references, proposal is not None),
            judge_plan(draft, plan),
            judge_cohesion(draft, links),
            judge_proposal(draft, proposal),
        ]
        if misplaced := find_misplaced(draft, links.devices, proposal):
            verdicts = with_misplaced(draft, verdicts, draft.sentences[misplaced.sentence].span)
        if drift := find_drift(draft, parts, plan.blocks[1:-1], relevance, relevance_of):
            verdicts = with_drift(verdicts, drift)
        return Examination(parts, references, plan, links, proposal, with_gaps(verdicts, gaps))
