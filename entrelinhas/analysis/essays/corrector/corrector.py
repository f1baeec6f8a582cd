"""Finds the errors of essays with the shipped network."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from entrelinhas.analysis.encoder.checkpoint import Pin, find_pinned
from entrelinhas.analysis.encoder.hardware import pick_device
from entrelinhas.analysis.encoder.pieces import Piece, cut
from entrelinhas.analysis.encoder.subwords import SubwordTokenizer
from entrelinhas.analysis.encoder.threads import run_side_by_side
from entrelinhas.analysis.essays.corrector import findings
from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.explanations import explain
from entrelinhas.analysis.essays.corrector.features import describe
from entrelinhas.analysis.essays.corrector.findings import Finding, Judged
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.corrector.network import Network
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.tokens import Token, capitalised, find_passages, starts_sentence
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon

SHIPPED = Path(__file__).with_name("shipped")
ENCODER, WEIGHTS, THRESHOLDS = "encoder.json", "weights.safetensors", "thresholds.json"
PIECE_TOKENS = 256
# A paragraph with fewer known words than this is junk, or is not in Portuguese.
FEWEST_WORDS, LEAST_KNOWN = 3, 0.6
PLURALS = (Edit.PLURAL, Edit.VERB_PLURAL)


class Corrector:
    def __init__(
        self, device: str | None = None, tokenizer: SubwordTokenizer | None = None, folder: Path = SHIPPED
    ) -> None:
        """Pass XLM-R's tokenizer if one is already loaded: it is large."""
        checkpoint = find_pinned(Pin(**json.loads((folder / ENCODER).read_bytes())))
        self._tokenizer = tokenizer or SubwordTokenizer(checkpoint)
        self._network = Network(checkpoint, pick_device(device), load_file(folder / WEIGHTS))
        self._lexicon = Lexicon.load(folder)
        self._proposer = Proposer(self._lexicon)
        self.thresholds = {
            Kind(kind): least for kind, least in json.loads((folder / THRESHOLDS).read_bytes()).items()
        }
        """The least confidence at which each kind is marked. A kind that is absent is never marked."""

    def correct(self, texts: Sequence[str]) -> list[list[Mark]]:
        """The marks of each text, in order. They never overlap, and do not depend on the other texts."""
        threads = torch.get_num_threads() if self._network.device.type == "cpu" else 1
        return run_side_by_side(self._correct, texts, threads)

    def _correct(self, text: str) -> list[Mark]:
        passages = filter(self._is_portuguese, find_passages(text, self._lexicon.is_word))
        return [mark for tokens in passages for mark in self._marks(tokens)]

    def _is_portuguese(self, tokens: list[Token]) -> bool:
        known = [self._lexicon.is_word(token.form) for token in tokens if token.form[0].isalpha()]
        return sum(known) >= max(FEWEST_WORDS, LEAST_KNOWN * len(known))

    def _marks(self, tokens: list[Token]) -> list[Mark]:
        forms = [token.form for token in tokens]
        if in_capitals := "".join(forms).isupper():
            forms = [form.lower() for form in forms]
            forms = [
                capitalised(form) if starts_sentence(forms, at) else form for at, form in enumerate(forms)
            ]
        paragraph = self._judge(forms)
        shown = findings.without_clashes(
            [each for each in self._sure(paragraph) if not (in_capitals and each.kind == Kind.CAPITAL)]
        )
        mended, plurals = self._plurals_after_mending(paragraph, shown)
        marks = []
        for first in shown:
            finding = plurals.get(first, first)
            at, width, _, kind, new, confidence = finding
            start, end = (tokens[at].start, tokens[at + width - 1].end) if width else (tokens[at].end,) * 2
            suggestion = new.upper() if new and in_capitals else new
            explanation = explain(finding, mended if first in plurals else paragraph, self._lexicon)
            marks.append(Mark(start, end, kind, suggestion, explanation, round(confidence, 3)))
        return marks

    def _sure(self, paragraph: Judged) -> list[Finding]:
        found = findings.find(paragraph, self._lexicon)
        return [each for each in found if each.confidence >= self.thresholds.get(each.kind, np.inf)]

    def _plurals_after_mending(
        self, paragraph: Judged, shown: list[Finding]
    ) -> tuple[Judged, dict[Finding, Finding]]:
        """A word gets one edit a reading, so "as familia" would end as "as família". This reads it again."""
        doubtful = {
            each.at: each
            for each in shown
            if each.edit in findings.SPELLINGS
            and each.replacement
            and findings.may_lack_plural(paragraph, each)
        }
        if not doubtful:
            return paragraph, {}
        forms = [
            (at in doubtful and doubtful[at].replacement) or form for at, form in enumerate(paragraph.forms)
        ]
        mended = self._judge(forms)
        plurals = (each for each in self._sure(mended) if each.edit in PLURALS and each.width)
        return mended, {doubtful[each.at]: each for each in plurals if each.at in doubtful}

    def _judge(self, forms: list[str]) -> Judged:
        parts = [self._judge_piece(forms, piece) for piece in cut(len(forms), PIECE_TOKENS)]
        return Judged(
            forms,
            [options for part in parts for options in part.options],
            np.concatenate([part.edits for part in parts]),
            np.concatenate([part.gaps for part in parts]),
            [controller for part in parts for controller in part.controllers],
        )

    @torch.no_grad()
    def _judge_piece(self, forms: list[str], piece: Piece) -> Judged:
        inputs = describe(forms[piece.start : piece.stop], self._proposer, self._tokenizer)
        scores = self._network([inputs])
        kept = slice(piece.keep_start - piece.start, piece.keep_stop - piece.start)
        edits, gaps, pointers = (
            logits[kept].softmax(1).cpu().numpy()
            for logits in (scores.edits, scores.gaps, scores.controllers[0])
        )
        places = (pointers.argmax(1) + piece.start).tolist()
        controllers = [
            place if chance >= findings.SURE_CONTROLLER and place != at else None
            for at, (place, chance) in enumerate(zip(places, pointers.max(1), strict=True), piece.keep_start)
        ]
        return Judged(
            forms[piece.keep_start : piece.keep_stop], inputs.options[kept], edits, gaps, controllers
        )
