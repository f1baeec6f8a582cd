"""From tagged words to the proposal that counts."""

import re

import numpy as np
import pytest
import torch

from entrelinhas.analysis.essays.proposal.level import judge_proposal
from entrelinhas.analysis.essays.proposal.proposals import best_proposal
from entrelinhas.analysis.essays.proposal.tagger import TAGS, Tagger, words_of
from entrelinhas.analysis.essays.reading import Meaning
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.text.spans import keys
from entrelinhas.analysis.essays.training.tagging import Passage, fit_network
from tests.analysis.essays.samples import PARAGRAPHS, written

FULL = (
    "[agent A prefeitura], [detail que cuida das feiras], [action deve recolher as sobras] "
    "[means com caminhões refrigerados] [effect para abastecer as creches]."
)


def judged(ending, opening=""):
    text, tags = "", []
    marked = " ".join([opening, *PARAGRAPHS[:3], ending])
    for name, inside, outside in re.findall(r"\[(\w+) ([^]]*)]|([^[]+)", marked):
        text += inside or outside
        tags += [TAGS.index(name or "none")] * len(keys(inside or outside))
    draft = prepare(written(text))
    return judge_proposal(draft, best_proposal(draft, np.eye(len(TAGS))[tags]))


@pytest.mark.parametrize(
    ("ending", "elements", "ceiling"),
    [
        (FULL, 5, 200),
        (f"{FULL} [agent As escolas] [action devem plantar hortas].", 5, 200),
        ("[agent As escolas] [action devem plantar hortas]. [effect Assim, haverá mais verduras].", 3, 200),
        ("[action Devemos doar as sobras].", 2, 200),
        ("[agent O governo] [null_action precisa tomar providências].", 1, 200),
        ("[agent Alguém] [null_action precisa fazer algo].", 1, 40),
        (f"Se {FULL.replace('deve recolher', 'recolhesse')}", 2, 80),
        ("Se [agent a feira] [action doar as sobras], [effect a fome cairá].", 2, 80),
        ("Se a fome crescer, [agent a feira] [action deve doar tudo] [effect para matar a fome].", 3, 200),
        ("Enfim, a fome é uma tristeza.", 0, 0),
    ],
)
def test_the_best_proposal_is_worth_its_valid_elements(ending, elements, ceiling):
    verdict = judged(ending)
    assert (verdict.signals["elements"], verdict.ceiling) == (elements, ceiling)


@pytest.mark.parametrize(("opening", "closing"), [(", ", ", "), (" – ", " – "), (" (", ") ")])
def test_an_aside_on_the_agent_does_not_swallow_the_action(opening, closing):
    aside = f"{opening}[detail que cuida das feiras{closing}criar bancos de alimentos]."
    why = judged(f"Cabe [agent à prefeitura]{aside}").why
    assert "action (*criar bancos de alimentos*), detail (*que cuida das feiras*)" in why
    assert judged(f"Falha [agent a prefeitura]{aside}").ceiling == 0


def test_early_in_the_essay_only_a_fuller_proposal_counts():
    assert judged("", "[agent O Estado] [action deve garantir comida].").ceiling == 0
    assert judged("", FULL).signals["elements"] == 5


def test_the_reason_quotes_what_was_found_and_asks_for_what_is_missing():
    verdict = judged("[agent As escolas] [action devem plantar hortas].")
    assert "agente (*As escolas*), ação (*devem plantar hortas*)" in verdict.why.translated("pt")
    assert "por meio de" in verdict.next_step


def test_a_tagger_learns_and_survives_saving(tmp_path):
    random, sentence = np.random.default_rng(0), "Cabe à feira doar as sobras."
    meanings = [
        Meaning([sentence], [], [], [random.normal(size=(6, 8)).astype(np.float16)]) for _ in range(49)
    ]
    tags = [0, 1, 1, 2, 2, 2]
    network = fit_network([Passage(words_of(each), torch.tensor(tags)) for each in meanings[1:]], 0)
    Tagger([network]).save(tmp_path / "tagger")
    assert Tagger.load(tmp_path / "tagger")(meanings[0]).argmax(1).tolist() == tags
