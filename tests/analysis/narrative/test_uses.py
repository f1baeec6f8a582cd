import re

import numpy as np
import pytest

from entrelinhas.analysis.narrative.speech import find_speeches
from entrelinhas.analysis.narrative.uses import tell_use
from entrelinhas.analysis.patterns import senses

USES = {
    "person": [
        "O [senhor] castigou o escravo.",
        "— O meu [escravo] fugiu, disse ele.",
        "— Ele é o [senhor] desta fazenda.",
        "O pobre [negro] chorava.",
        "Casou com um homem [branco].",
        "Os [brancos] dormiam.",
        "O [criado] trouxe o café.",
        "Os [ESCRAVOS] fugiram.",
    ],
    "address": [
        "— O [senhor] não sabe nada.",
        "— Sim, [senhor].",
        "— Que quer, minha [senhora]?",
        "Chegou o [senhor] Álvaro.",
        "— Cala-te, [negro]!",
    ],
    "name": [
        "Rezou a Nossa [Senhora].",
        "Votou a lei Rio [Branco].",
        "[Bom-Crioulo] entrou na corveta.",
        "Chamou [Isaura].",
        "[Isaura] chorava.",
        "— [Leôncio]!",
    ],
    "colour": [
        "Calçou as luvas [brancas].",
        "Comeu feijão [branco].",
        "Tinha os olhos grandes e [negros].",
        "Vinha vestida de [branco].",
        "Soltou as [negras] tranças.",
        "A noite era [negra].",
    ],
    "other": ["O menino foi [criado] na fazenda.", "Já não era [senhor] de si.", "[Amor] é fogo."],
}


@pytest.mark.parametrize(
    ("use", "marked"), [(use, each) for use, passages in USES.items() for each in passages]
)
def test_a_use_is_told_from_syntax_and_voice(read, use, marked):
    text = read(re.sub(r"[\[\]]", "", marked))
    at = text.starts.index(marked.index("["))
    is_speech = any(at in span for speech in find_speeches(text) for span in speech.spans)
    assert tell_use(text, range(at, at + 1), text[at].modern.split("-")[-1], is_speech).use == use


def clouds(*sizes):
    random = np.random.default_rng(0)
    return np.vstack([random.normal(size=32) + 0.5 * random.normal(size=(size, 32)) for size in sizes])


def test_vectors_settle_only_the_doubtful_uses():
    uses = ["person"] * 19 + ["address"] * 21
    are_sure = [number not in (0, 19) for number in range(40)]
    uses[1] = "address"
    settled = senses.settle_uses(clouds(20, 20), uses, are_sure)
    assert (settled[0], settled[1], settled[19]) == ("person", "address", "person")


def test_a_use_is_split_only_where_its_vectors_fall_apart():
    def sizes(vectors, uses, asked=None):
        points = senses.sense_points(vectors, ["o"] * len(uses))
        return np.bincount(senses.find_senses(points, uses, asked)).tolist()

    assert sizes(clouds(900), ["person"] * 900) == [900]
    assert sizes(clouds(60, 30), ["other"] * 90) == [60, 30]
    assert sizes(clouds(90), ["name"] * 10 + ["person"] * 80) == [80, 10]
    assert len(sizes(clouds(90), ["name"] * 10 + ["person"] * 80, asked=3)) == 4
