import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from entrelinhas.analysis.patterns import senses
from entrelinhas.analysis.patterns.families import group_families
from entrelinhas.analysis.patterns.growth import Longest, Wider, grow
from entrelinhas.analysis.patterns.interest import interest
from entrelinhas.analysis.patterns.join import closest_pairs, unit_length
from entrelinhas.analysis.patterns.mining import mine_families
from entrelinhas.analysis.patterns.profiles import cluster_books
from entrelinhas.analysis.patterns.templates import Surroundings, Word, sentence_template, window_template
from tests import reference

TAGS = {"o": "DET", "a": "DET", ",": "PUNCT", "e": "CCONJ", "ali": "ADV", "pobre": "ADJ"}


def context(text):
    """The target is in capitals. A word ending in u is a past verb, and an unlisted one a noun."""
    words = [
        Word(each, each, "VERB", "Tense=Past|VerbForm=Fin")
        if each.endswith("u")
        else Word(each, each, TAGS.get(each, "NOUN"), "")
        for each in text.lower().split()
    ]
    at = [each.isupper() for each in text.split()].index(True)
    return Surroundings(words[:at], words[at], words[at + 1 :])


ACTIONS = [*map(context, ["o NEGRO riu ali", "o NEGRO saiu ,", "o ESCRAVO olhou a", "o NEGRO parou e"])]
TRIVIAL = [context(f"x{number} o SENHOR , y{number}") for number in range(60)]


@given(st.integers(0, 99), st.integers(0, 50), st.floats(0.3, 0.95))
def test_families_are_disjoint_and_every_member_resembles_its_centre(seed, count, threshold):
    vectors = np.random.default_rng(seed).normal(size=(count, 3)).astype(np.float32)
    families = group_families(count, closest_pairs(vectors, "cosine", 10**4, threshold))
    members = [member for family in families for member in family]
    assert len(members) == len(set(members))
    for family in families:
        assert len(family) >= 3
        assert reference.measured(vectors[family], "cosine")[0].min() >= threshold - 1e-6


def test_a_chain_of_neighbours_does_not_become_one_family():
    angles = np.arange(12) * 0.2
    vectors = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    families = group_families(12, closest_pairs(vectors, "cosine", 100, np.cos(0.25)))
    assert sorted(sorted(family) for family in families) == [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11]]


def test_templates_show_words_choices_tags_and_gaps():
    assert window_template(ACTIONS, 3) == "o {negro|escravo} VERB[past]"
    assert window_template(ACTIONS, 5) == "* o {negro|escravo} VERB[past] *"
    assert sentence_template(TRIVIAL) == "… o senhor , …"


def test_a_telling_family_outranks_a_common_trivial_one_and_is_kept_apart_from_it():
    vectors = np.ones((64, 2), dtype=np.float32)
    families = mine_families(vectors, closest_pairs(vectors, "cosine", 10**4), TRIVIAL + ACTIONS, 3)
    assert [(family.template, len(family.members)) for family in families] == [
        ("o {negro|escravo} VERB[past]", 4),
        ("o senhor ,", 60),
    ]
    assert families[0].cohesion == pytest.approx(1)


def test_a_passage_printed_many_times_is_of_no_interest():
    assert interest([ACTIONS[0]] * 9, 3) == 0


def test_a_family_grows_until_its_members_part():
    contexts = [context(f"x{number} e o NEGRO riu ali y{number}") for number in range(4)] + TRIVIAL[:20]
    random = np.random.default_rng(0)

    def windows(size):
        vectors = random.normal(size=(24, 16)).astype(np.float32)
        vectors[: 3 if size == 5 else 1] = 1
        return Wider(np.arange(24), vectors)

    (grown,) = grow([Longest(3, np.arange(4), "o negro riu")], contexts, windows, "cosine", 0.01)
    assert (grown.size, grown.members.tolist(), grown.template) == (5, [0, 1, 2], "e o negro riu ali")


def test_senses_follow_the_vectors_and_are_numbered_by_size():
    random = np.random.default_rng(0)
    truth = np.array([1] * 15 + [0] * 25)
    points = unit_length(np.eye(2)[truth] + random.normal(scale=0.05, size=(40, 2)))
    assert senses.find_senses(points).tolist() == truth.tolist()
    contexts = [context("pobre NEGRO ,") if label else context("o NEGRO ,") for label in truth]
    assert senses.cues(contexts, truth) == {0: "o", 1: "pobre"}


def test_books_are_grouped_by_profile_and_not_by_length():
    counts = np.array([[9, 1, 0], [0, 2, 9], [900, 120, 10], [1, 30, 110], [18, 1, 1]], dtype=float)
    labels, silhouettes = cluster_books(counts)
    assert labels.tolist() == [1, 2, 1, 2, 1]
    assert silhouettes == pytest.approx(silhouette_samples(np.sqrt(counts / counts.sum(1)[:, None]), labels))
