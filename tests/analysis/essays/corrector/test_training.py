from random import Random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.features import describe
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.corrector.network import LAYERS, Network
from entrelinhas.analysis.essays.corrector.tokens import TOKEN
from entrelinhas.analysis.essays.corrector.training import brasil_escola, rarities, thresholds, uol
from entrelinhas.analysis.essays.corrector.training.examples import (
    Corrected,
    Correction,
    Slot,
    forms_of,
    labelled,
)
from entrelinhas.analysis.essays.corrector.training.fitting import Source, Trainer
from entrelinhas.analysis.essays.corrector.training.planting import Planter
from tests.support import DATA, needs_data, save_tiny_model

SOUND = TOKEN.findall(
    "Percebe-se que as escolas públicas não se preparam, pois há problemas de que ninguém fala. Além disso, "
    "o acesso à leitura é raro, mas o Brasil deve garantir o bem-estar dos jovens a partir de agora."
)
CLASSES = {"preparam": "VERB", "públicas": "ADJ", "as": "DET", "percebe-se": "VERB"}


@pytest.fixture(scope="module")
def planter(proposer):
    return Planter(proposer, CLASSES)


@given(st.integers(0, 10_000))
def test_every_planted_error_has_its_edit_on_offer(proposer, planter, seed):
    slots = planter.planted([Slot(form) for form in SOUND], 3, Random(seed))
    forms = forms_of(slots)
    assert all(slot.edit in proposer.options(forms, at) for at, slot in enumerate(slots) if slot.edit)
    assert (forms != SOUND) == any(slot.edit or slot.gap for slot in slots)


def test_no_errors_are_planted_at_a_density_of_zero(planter):
    slots = [Slot(form) for form in SOUND]
    assert planter.planted(slots, 0, Random(0)) == slots


def test_a_correction_becomes_the_edit_that_makes_it_or_teaches_nothing(proposer):
    slots = [Slot(form) for form in ("Eles", "tem", "coisas", "pra", "ler")]
    paragraph = Corrected(slots, [Correction(1, 1, "têm"), Correction(2, 1, "livros")])
    edits = [slot.edit for slot in labelled(paragraph, proposer)]
    assert edits == [Edit.KEEP, Edit.VERB_PLURAL, None, Edit.INFORMAL, Edit.KEEP]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("analizar analisar o caso", (1, 1)),
        ("afim a fim de", (1, 2)),
        ("se tornou tornou-se comum", (2, 1)),
        ("no ao hospital", (1, 1)),
        ("e é comum", None),
        ("que de que modo", None),
        ("muito comum hoje", None),
    ],
)
def test_a_graders_correction_beside_the_students_words_is_recognised(proposer, text, expected):
    assert brasil_escola.find_trace(text.split(), 0, proposer) == expected


def test_every_written_error_is_one_that_an_edit_mends(proposer):
    examples = list(rarities.written(proposer))
    marked = rarities.MARKED.findall(rarities.SENTENCES.read_text(encoding="utf-8").split("\n", 1)[1])
    assert sum(any(slot.edit for slot in example) for example in examples) == len(marked)


def test_a_kind_that_is_mostly_wrong_gets_no_threshold():
    essay = {"edits": [{"start": at, "end": at + 1, "kind": "accent"} for at in (0, 10, 20)], "faulted": []}
    marks = [Mark(at, at + 1, Kind.ACCENT, "á", None, 0.9) for at in (0, 10, 20)]
    marks += [Mark(at, at + 1, Kind.ACCENT, "á", None, 0.5) for at in (30, 40)]
    marks += [Mark(at, at + 1, Kind.CRASE, "à", None, 0.99) for at in (50, 60)]
    chosen = thresholds.choose([essay], [marks])
    assert 0.5 < chosen[Kind.ACCENT] <= 0.9
    assert Kind.CRASE not in chosen


@needs_data
def test_no_prompt_is_in_two_splits():
    prompts = [{each["id_prompt"] for each in uol.essays(DATA, split)} for split in ("train", "dev", "test")]
    assert all(prompts)
    assert sum(map(len, prompts)) == len(set().union(*prompts))


def test_training_learns_and_folding_the_adapters_in_changes_nothing(proposer, planter, tmp_path):
    checkpoint = find(str(save_tiny_model(tmp_path, "xlm-roberta", num_hidden_layers=LAYERS)))
    encoder = Encoder(checkpoint, "cpu")
    tokenizer, network = encoder.tokenizer, Network(encoder)
    example = [Slot(form, gap=Gap.COMMA if form == "que" else Gap.NOTHING) for form in SOUND]
    trainer, sources = Trainer(network, tokenizer, proposer, planter), [Source([example], 120, (0,))]
    first, _, last = (trainer.run_round(sources, number, 3) for number in range(3))
    assert last < first / 2
    inputs = [describe(SOUND, proposer, tokenizer)]
    folded = Network(encoder, network.state_dict())
    torch.testing.assert_close(folded(inputs).gaps, network.eval()(inputs).gaps, atol=0.1, rtol=0)
