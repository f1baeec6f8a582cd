"""Finds the errors of essays with the shipped network."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from entrelinhas.analysis.encoder.checkpoint import Checkpoint, Pin, find_pinned
from entrelinhas.analysis.encoder.encoder import Encoder, sample_lines
from entrelinhas.analysis.encoder.pieces import Piece, cut
from entrelinhas.analysis.encoder.threads import run_side_by_side, threads_for
from entrelinhas.analysis.essays.corrector import findings
from entrelinhas.analysis.essays.corrector.explanations import explain
from entrelinhas.analysis.essays.corrector.features import Inputs, describe
from entrelinhas.analysis.essays.corrector.findings import Finding, Judged
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.corrector.network import Network
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.tokens import Token, capitalised, find_passages, starts_sentence
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon
from entrelinhas.errors import ModelError

SHIPPED = Path(__file__).with_name("shipped")
ENCODER, WEIGHTS, THRESHOLDS = "encoder.json", "weights.safetensors", "thresholds.json"
PIECE_TOKENS, PIECES_AT_ONCE = 256, 8
# A paragraph with fewer known words than this is junk, or is not in Portuguese.
FEWEST_WORDS, LEAST_KNOWN = 3, 0.6


def base_of(folder: Path = SHIPPED) -> Checkpoint:
    """The pretrained encoder that a corrector adapts."""
    return find_pinned(Pin(**json.loads((folder / ENCODER).read_bytes())))


class Corrector:
    def __init__(self, encoder: Encoder | None = None, folder: Path = SHIPPED) -> None:
        """Pass XLM-R if it is already loaded, so that its tokenizer and lower layers are shared."""
        base = base_of(folder)
        encoder = encoder or Encoder(base)
        if encoder.checkpoint.folder != base.folder:
            raise ModelError(f"The corrector was not trained on {encoder.checkpoint.name}. Train it again.")
        self._tokenizer, self._lexicon = encoder.tokenizer, Lexicon.load(folder)
        self._proposer = Proposer(self._lexicon)
        self._network = Network(encoder, load_file(folder / WEIGHTS))
        self.thresholds = {
            Kind(kind): least for kind, least in json.loads((folder / THRESHOLDS).read_bytes()).items()
        }
        """The least confidence at which each kind is marked. A kind that is absent is never marked."""
        # Integer layers fit themselves to the first text that they meet, which must always be the same.
        self._correct("\n".join(sample_lines("fit")))

    def correct(self, texts: Sequence[str]) -> list[list[Mark]]:
        """The marks of each text, in order. They never overlap, and do not depend on the other texts."""
        return run_side_by_side(self._correct, texts, threads_for(self._network.device))

    def _correct(self, text: str) -> list[Mark]:
        passages = list(filter(self._is_portuguese, find_passages(text, self._lexicon.is_word)))
        judged = self._judge([_as_read([token.form for token in tokens]) for tokens in passages])
        return [mark for each in zip(passages, judged, strict=True) for mark in self._marks(*each)]

    def _is_portuguese(self, tokens: list[Token]) -> bool:
        known = [self._lexicon.is_word(token.form) for token in tokens if token.form[0].isalpha()]
        return sum(known) >= max(FEWEST_WORDS, LEAST_KNOWN * len(known))

    def _marks(self, tokens: list[Token], paragraph: Judged) -> list[Mark]:
        in_capitals = "".join(token.form for token in tokens).isupper()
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
        sure = [each for each in found if each.confidence >= self.thresholds.get(each.kind, np.inf)]
        return list(findings.in_one_number(paragraph, sure))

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
        (mended,) = self._judge([forms])
        plurals = (each for each in self._sure(mended) if each.edit in findings.PLURALS and each.width)
        return mended, {doubtful[each.at]: each for each in plurals if each.at in doubtful}

    @torch.no_grad()
    def _judge(self, paragraphs: list[list[str]]) -> list[Judged]:
        """They are read together, since a product is slow on as few rows as one paragraph has."""
        cuts = [cut(len(forms), PIECE_TOKENS) for forms in paragraphs]
        pieces = [(forms, piece) for forms, found in zip(paragraphs, cuts, strict=True) for piece in found]
        parts = (
            part
            for at in range(0, len(pieces), PIECES_AT_ONCE)
            for part in self._judge_pieces(pieces[at : at + PIECES_AT_ONCE])
        )
        return [_joined(list(islice(parts, len(found)))) for found in cuts]

    def _judge_pieces(self, pieces: list[tuple[list[str], Piece]]) -> list[Judged]:
        inputs = [
            describe(forms[each.start : each.stop], self._proposer, self._tokenizer) for forms, each in pieces
        ]
        scores, counts = self._network(inputs), [len(each.bounds) for each in inputs]
        logits = zip(scores.edits.split(counts), scores.gaps.split(counts), scores.controllers, strict=True)
        return [
            _judged(*piece, given, found) for piece, given, found in zip(pieces, inputs, logits, strict=True)
        ]


def _as_read(forms: list[str]) -> list[str]:
    """A paragraph in capitals is read in ordinary letters."""
    if not "".join(forms).isupper():
        return forms
    forms = [form.lower() for form in forms]
    return [capitalised(form) if starts_sentence(forms, at) else form for at, form in enumerate(forms)]


def _judged(forms: list[str], piece: Piece, inputs: Inputs, logits: Sequence[torch.Tensor]) -> Judged:
    kept = slice(piece.keep_start - piece.start, piece.keep_stop - piece.start)
    edits, gaps, pointers = (each[kept].softmax(1).cpu().numpy() for each in logits)
    places = (pointers.argmax(1) + piece.start).tolist()
    controllers = [
        place if chance >= findings.SURE_CONTROLLER and place != at else None
        for at, (place, chance) in enumerate(zip(places, pointers.max(1), strict=True), piece.keep_start)
    ]
    return Judged(forms[piece.keep_start : piece.keep_stop], inputs.options[kept], edits, gaps, controllers)


def _joined(parts: list[Judged]) -> Judged:
    return Judged(
        [form for part in parts for form in part.forms],
        [options for part in parts for options in part.options],
        np.concatenate([part.edits for part in parts]),
        np.concatenate([part.gaps for part in parts]),
        [controller for part in parts for controller in part.controllers],
    )
