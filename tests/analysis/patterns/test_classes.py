import numpy as np
import pytest

from entrelinhas.analysis.language.neural.lemma_vectors import lemma_vectors
from entrelinhas.analysis.patterns.classes import Use, find_classes

MEANINGS = [
    ["castigar", "açoitar", "surrar"],
    ["vender", "comprar", "alugar"],
    ["dizer", "responder", "exclamar"],
    ["amar", "estimar", "querer"],
    ["prender", "agarrar", "segurar"],
]


@pytest.mark.parametrize("seed", range(3))
def test_classes_follow_meaning_though_tense_weighs_more_in_the_vectors(seed):
    random = np.random.default_rng(seed)
    tenses, uses, vectors = random.normal(size=(2, 200)), [], []
    for verbs, centre in zip(MEANINGS, random.normal(size=(5, 200)), strict=True):
        for number, verb in enumerate(verbs):
            uses.append(Use("undergoes", verb, "VERB", f"Tense={number % 2}"))
            vectors.append(centre + 1.2 * tenses[number % 2] + 0.2 * random.normal(size=200))
    counts = {use[:2]: 9 if use.filler == "surrar" else 1 for use in uses}
    classes = find_classes(uses, np.array(vectors, dtype=np.float32), counts)
    assert sorted(sorted(each.fillers) for each in classes) == sorted(map(sorted, MEANINGS))
    assert any(each.name.startswith("surrar, ") for each in classes)


def test_a_class_never_crosses_relations_and_needs_two_fillers():
    uses = [Use("does", "castigar", "VERB", ""), Use("undergoes", "açoitar", "VERB", "")]
    assert (
        find_classes(uses, np.ones((2, 8), dtype=np.float32), dict.fromkeys((use[:2] for use in uses), 1), -1)
        == []
    )
    assert find_classes([], np.ones((0, 0), dtype=np.float32), {}) == []


def test_verbs_of_saying_keep_the_same_company_in_novels():
    verbs = [
        "exclamar",
        "bradar",
        *(verb for verbs in MEANINGS for verb in verbs if verb != "exclamar"),
        "xyzar",
    ]
    vectors = lemma_vectors([(verb, "VERB") for verb in verbs])
    cosines = vectors[1:-1] @ vectors[0] / np.linalg.norm(vectors[1:-1], axis=1).clip(min=1e-9)
    assert verbs[1 + cosines.argmax()] == "bradar"
    assert not vectors[-1].any()
