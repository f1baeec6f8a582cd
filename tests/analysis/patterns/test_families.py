from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from entrelinhas.analysis.patterns import senses
from entrelinhas.analysis.patterns.families.grouping import group_families
from entrelinhas.analysis.patterns.families.growth import Longest, Wider, grow
from entrelinhas.analysis.patterns.families.interest import Background, cluster_interest
from entrelinhas.analysis.patterns.families.mining import mine_families
from entrelinhas.analysis.patterns.families.places import Place, Word
from entrelinhas.analysis.patterns.families.templates import Template
from entrelinhas.analysis.patterns.families.widening import widen
from entrelinhas.analysis.patterns.pairs.join import closest_pairs
from entrelinhas.analysis.patterns.phrases import count_phrases
from entrelinhas.analysis.patterns.profiles import cluster_books
from entrelinhas.analysis.patterns.vectors import unit_length
from tests import reference

TAGS = {"o": "DET", "a": "DET", "de": "ADP", "e": "CCONJ", "ali": "ADV", "pobre": "ADJ"}


def place(text):
    """The target is in capitals. A word ending in u is a past verb, and an unlisted one a noun."""
    words = [
        Word(each, each, "VERB", "", tense="past")
        if each.endswith("u")
        else Word(each, each, TAGS.get(each, "NOUN" if each.isalnum() else "PUNCT"), "")
        for each in text.lower().split()
    ]
    at = [each.isupper() for each in text.split()].index(True)
    return Place(words, at, at + 1)


def mine(places, vectors=None, size=3):
    """Each family's template and support. By default all the windows are alike."""
    vectors = np.ones((len(places), 2), dtype=np.float32) if vectors is None else vectors
    places = [each._replace(sentence_id=number) for number, each in enumerate(places)]
    pairs = closest_pairs(vectors, "cosine", 10**4, 0.9)
    families = mine_families(vectors, pairs, places, size, Background({}, 0.01))
    return [(family.template.text, len(family.members)) for family in families]


ACTIONS = [*map(place, ["o NEGRO riu ali", "o NEGRO saiu ,", "o ESCRAVO olhou a", "o NEGRO parou e"])]
TRIVIAL = [place(f"x{number} , o SENHOR , y{number}") for number in range(60)]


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


def test_templates_show_words_choices_and_tags_and_never_end_in_punctuation():
    assert widen(Template(), range(4), ACTIONS, 2)[0].text == "o {negro|escravo} VERB[past]"
    assert widen(Template(), range(60), TRIVIAL, 1)[0].text == "o senhor"
    answers = [place(f"sim {sign} SENHOR .") for sign in (",", "--", "—")]
    assert widen(Template(), range(3), answers, 5)[0].text == "sim PUNCT senhor"


def test_a_telling_family_outranks_a_common_trivial_one_and_is_kept_apart_from_it():
    assert mine(TRIVIAL + ACTIONS) == [("o {negro|escravo} VERB[past]", 4), ("o senhor", 60)]


def test_one_construction_is_one_family_whatever_follows_it_and_whoever_it_is_said_of():
    endings = ("ESCRAVA ,", "ESCRAVA --", "ESCRAVA —", "ESCRAVA riu", "NEGRO e", "ESCRAVA .")
    places = [place(f"x{number} , pobre {ending}") for number, ending in enumerate(endings)]
    # Only the first two are similar. They attest the construction, and its template finds the rest.
    vectors = np.eye(6, dtype=np.float32)[[0, 0, 2, 3, 4, 5]]
    assert mine(places, vectors) == [("pobre {escrava|negro}", 6)]
    assert mine(places, np.eye(6, dtype=np.float32)) == []


@pytest.mark.parametrize(
    ("text", "template"), [("sim , SENHOR .", "sim PUNCT senhor"), ("SENHOR !", "senhor")]
)
def test_sentences_that_differ_only_in_their_dashes_are_one_family(text, template):
    places = [place(f"{dash} {text}") for dash in ("--", "—") for _ in range(3)]
    assert mine(places, np.eye(2, dtype=np.float32).repeat(3, 0), size=0) == [(template, 6)]


def test_near_synonyms_are_one_family_and_a_general_word_ranks_below_them():
    fillers = ["pobre", "pobre", "infeliz"] + ["grande"] * 9
    places = [place(f"x{number} , {filler} NEGRO .") for number, filler in enumerate(fillers)]
    assert mine(places) == [("{pobre|infeliz} negro", 3), ("grande negro", 9)]


def test_a_construction_reaches_over_function_words_some_of_which_may_be_missing():
    links = ("de o", "de o", "de", "de")
    places = [place(f"x{number} , casa {link} SENHOR .") for number, link in enumerate(links)]
    assert mine(places) == [("casa de o? senhor", 4)]


def test_a_word_that_the_syntax_does_not_tie_to_the_target_makes_no_construction():
    places = [place(f"x{number} casa de SENHOR .") for number in range(3)]
    relations = ["root", "obj", "case", "nmod", "punct"]
    for head, template in ((1, "casa de senhor"), (0, "de senhor")):
        parsed = [each._replace(heads=[None, 0, 3, head, 0], relations=relations) for each in places]
        assert mine(parsed) == [(template, 3)]


def test_a_passage_printed_many_times_is_of_no_interest():
    assert cluster_interest([ACTIONS[0]] * 9, 1) == 0


def test_a_family_grows_until_its_members_part():
    places = [place(f"x{number} e o NEGRO riu ali y{number}") for number in range(4)] + TRIVIAL[:20]
    random = np.random.default_rng(0)

    def windows(size):
        vectors = random.normal(size=(24, 16)).astype(np.float32)
        vectors[: 3 if size == 5 else 1] = 1
        return Wider(np.arange(24), vectors)

    seed = Longest(3, np.arange(4), widen(Template(), range(4), places, 1)[0])
    (grown,) = grow([seed], places, windows, "cosine", 0.01)
    assert (grown.size, grown.members.tolist(), grown.template.text) == (5, [0, 1, 2], "e o negro riu ali")


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 1), st.booleans()), max_size=60))
def test_phrases_are_counted_as_by_hand(words):
    terms, cells = (np.array([word[column] for word in words], dtype=np.int64) for column in (0, 1))
    runs_on = np.array([word[2] and at + 1 < len(words) for at, word in enumerate(words)], dtype=bool)
    for found in count_phrases(terms, cells, runs_on, 3, 2):
        starts = [at for at in range(len(words)) if runs_on[at : at + found.size - 1].all()]
        uses = Counter(tuple(terms[at : at + found.size]) for at in starts)
        expected = Counter((tuple(terms[at : at + found.size]), cells[at]) for at in starts)
        assert {
            (tuple(phrase), found.cells[at]): found.counts[at]
            for phrase, bounds in zip(found.terms, pairwise(found.bounds), strict=True)
            for at in range(*bounds)
        } == {key: count for key, count in expected.items() if found.size == 1 or uses[key[0]] >= 2}


def test_senses_follow_the_vectors_and_are_numbered_by_size():
    random = np.random.default_rng(0)
    truth = np.array([1] * 15 + [0] * 25)
    points = unit_length(np.eye(2)[truth] + random.normal(scale=0.05, size=(40, 2)))
    assert senses.find_senses(points, ["person"] * 40).tolist() == truth.tolist()
    assert senses.cues([{"pobre"} if label else {"o"} for label in truth], truth) == {0: "o", 1: "pobre"}


def test_books_are_grouped_by_profile_and_not_by_length():
    counts = np.array([[9, 1, 0], [0, 2, 9], [900, 120, 10], [1, 30, 110], [18, 1, 1]], dtype=float)
    labels, silhouettes = cluster_books(counts)
    assert labels.tolist() == [1, 2, 1, 2, 1]
    assert silhouettes == pytest.approx(silhouette_samples(np.sqrt(counts / counts.sum(1)[:, None]), labels))
