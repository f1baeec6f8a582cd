"""The books here are model-written."""

import math

import pytest

import entrelinhas
from entrelinhas.analysis.patterns import classes
from entrelinhas.errors import InputError, UsageError
from tests.support import Shell, rows, value, write

FIRST = """\
O feitor castigou o escravo.
O escravo foi castigado pelo senhor.
O senhor vendeu a escrava.
O feitor açoitou a escrava.
O escravo fugiu.
O senhor castigou o cavalo.
A pobre escrava chorava.
— O escravo mentiu, disse Leôncio.
Leôncio vendeu a casa. Depois Leôncio chamou a escrava de Malvina.
Malvina sorriu. Ninguém falou com Malvina nem com Leôncio.
"""
SECOND = """\
O escravo trabalhava.
A escrava trabalhava também.
O senhor libertou o escravo.
O escravo fugiu de noite.
"""


@pytest.fixture(scope="module")
def books(databases, tiny_bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sketches")
    with entrelinhas.open(folder / "home", databases.create(), book_encoder=str(tiny_bert)) as workspace:
        workspace.ingest_books(write(folder / "um.txt", FIRST), title="Um", author="Ana")
        workspace.ingest_books(write(folder / "dois.txt", SECOND), title="Dois", author="Rui")
        workspace.topic_add("gente", ["escravo=escravo,escrava", "mando=senhor,feitor"])
        workspace.work()
        yield workspace


def counts(frame, relation):
    return dict(frame[frame.relation == relation][["filler", "count"]].values)


def test_a_group_is_sketched_with_a_passives_subject_as_the_one_acted_on(books):
    found = books.sketch("escravo")
    assert counts(found, "undergoes") == {
        "castigar": 2,
        "vender": 1,
        "açoitar": 1,
        "libertar": 1,
        "chamar": 1,
    }
    assert counts(found, "does") == {"fugir": 2, "trabalhar": 2, "chorar": 1, "mentir": 1}
    assert counts(found, "described_as") == {"pobre": 1}
    assert counts(found, "owned_by") == {"Malvina": 1}


def test_log_dice_follows_the_counts_beside_it(books):
    row = books.sketch("escravo", relation="undergoes").set_index("filler").loc["castigar"]
    assert (row["count"], row.total, row.frequency) == (2, 6, 3)
    assert row.log_dice == pytest.approx(14 + math.log2(2 * 2 / (6 + 3)))
    assert (row.example, row.book) == ("O feitor castigou o escravo.", "Um")
    assert (
        value(books, "SELECT count(*) FROM relations WHERE relation = 'undergoes' AND filler = 'castigar'")
        == 3
    )


@pytest.mark.parametrize("node", ["escravo", "gente", "castigar", "Leôncio", "word:escrava"])
def test_every_count_is_its_number_of_passages(books, node):
    found = books.sketch(node, limit=0)
    passages = books.sketch(node, passages=True).groupby(["relation", "filler"]).size()
    assert dict(passages) == dict(found.set_index(["relation", "filler"])["count"]) != {}


def test_a_fillers_passages_are_cited(books):
    found = books.sketch("escravo", filler="Castigar")
    assert list(found.wording) == ["castigou o escravo", "escravo foi castigado"]
    assert set(found.book) == {"Um"}


def test_words_forms_and_characters_are_told_apart(books):
    assert counts(books.sketch("castigar"), "done_by") == {"feitor": 1, "senhor": 2}
    assert counts(books.sketch("escrava"), "does") == {"chorar": 1, "trabalhar": 1}
    assert counts(books.sketch("lemma:escravo"), "does") == counts(books.sketch("escravo"), "does")
    assert counts(books.sketch("character:Leôncio"), "does") == {"dizer": 1, "vender": 1, "chamar": 1}


def test_a_feminine_noun_is_not_counted_as_the_masculine(books):
    sold, worked = books.sketch("vender"), books.sketch("trabalhar")
    assert counts(sold, "done_to") == {"escrava": 1, "casa": 1}
    assert counts(worked, "done_by") == {"escravo": 1, "escrava": 1}
    assert worked[worked.filler == "escrava"].frequency.item() == value(
        books, "SELECT count(*) FROM relations WHERE relation = 'done_by' AND filler = 'escrava'"
    )
    assert list(books.sketch("trabalhar", filler="escrava").sentence) == ["A escrava trabalhava também."]


@pytest.mark.parametrize(
    ("word", "filler"),
    [
        ("'tio', 'tias', 'NOUN'", "tia"),
        ("'tio', 'tios', 'NOUN'", "tio"),
        ("'inglês', 'inglesa', 'NOUN'", "inglesa"),
        ("'leitor', 'leitoras', 'NOUN'", "leitora"),
        ("'atlas', 'atlas', 'NOUN'", "atlas"),
        ("'lindo', 'linda', 'ADJ'", "lindo"),
    ],
)
def test_a_filler_keeps_only_a_nouns_gender(books, word, filler):
    assert value(books, f"SELECT filler_lemma({word})") == filler


def test_a_subcorpus_is_of_books_or_of_voices(books):
    assert counts(books.sketch("escravo", where="author=Rui"), "does") == {"trabalhar": 2, "fugir": 1}
    assert counts(books.sketch("lemma:escravo", where="author=Rui"), "undergoes") == {"libertar": 1}
    assert counts(books.sketch("escravo", where="speech=yes"), "does") == {"mentir": 1}


def test_two_nodes_are_contrasted(books):
    found = books.sketch("escravo", against="mando", relation="does").set_index("filler")
    assert list(found.loc["castigar", ["typical_of", "count", "other_count"]]) == ["mando", 0, 3]
    assert list(found.loc["fugir", ["typical_of", "count", "other_count"]]) == ["escravo", 2, 0]
    assert found.log_ratio["castigar"] < 0 < found.log_ratio["fugir"]
    assert found.log_likelihood.idxmax() == "castigar"


@pytest.mark.parametrize(("where", "first"), [("author=Ana", "author=Ana"), (None, "the rest")])
def test_one_node_is_contrasted_in_two_subcorpora(books, where, first):
    found = books.sketch("escravo", where=where, against="author=Rui").set_index(["relation", "filler"])
    sides = ["typical_of", "count", "other_count"]
    assert list(found.loc[("does", "trabalhar"), sides]) == ["author=Rui", 0, 2]
    assert list(found.loc[("undergoes", "castigar"), sides]) == [first, 2, 0]


def test_classes_are_patterns_with_members_and_a_distribution(books):
    method = {"unit": "relation", "threshold": -1}
    found = books.patterns("gente", **method)
    (pattern,) = found[found.template.str.startswith("escravo · undergoes · castigar")].itertuples()
    assert pattern.support == len(books.members(pattern.pattern_id)) == 6
    spread = books.distribution("gente", by="author", patterns=True, **method)
    assert dict(spread[spread.template == pattern.template][["value", "count"]].values) == {
        "Ana": 5,
        "Rui": 1,
    }
    assert value(books, "SELECT count(*) FROM patterns WHERE unit = 'relation'") == 0


@pytest.mark.parametrize("node", ["escravo", "lemma:escravo"])
def test_classes_gather_a_sketchs_fillers_and_lose_none(books, node, monkeypatch):
    monkeypatch.setattr(classes, "_clusters", lambda centres, _: [list(range(len(centres)))])
    (row,) = books.sketch(node, classes=True, relation="does").to_dict("records")
    assert (row["filler"], row["count"]) == ("fugir, trabalhar, chorar", 6)
    assert row["lemmas"] == ["fugir", "trabalhar", "chorar", "mentir"]
    assert len(books.sketch(node, classes=True, relation="does", filler=row["filler"])) == 6
    if node == "escravo":
        assert len(books.members(row["pattern_id"])) == 6


def test_mistakes_are_named(books):
    with pytest.raises(InputError, match="no word, group or character 'dragão'"):
        books.sketch("dragão")
    with pytest.raises(InputError, match="'pobre escrava' is a phrase"):
        books.sketch("pobre escrava")
    with pytest.raises(InputError, match="no relation 'faz'"):
        books.sketch("escravo", relation="faz")
    with pytest.raises(UsageError, match="one side at a time"):
        books.sketch("escravo", against="mando", passages=True)


def test_books_of_a_tagger_without_a_parser_ask_for_the_upgrade(mined):
    assert rows(mined, "SELECT DISTINCT dep FROM words WHERE head IS NULL") == [("root",)]
    mined.sql("UPDATE word SET head = NULL, dep = NULL", write=True)
    with pytest.raises(InputError, match="models upgrade"):
        mined.sketch("escravo")


def test_the_command_prints_rows(books):
    found = Shell(books).json("sketch", "escravo", "--against", "mando", "--relation", "does", "--limit", "1")
    assert [(row["filler"], row["typical_of"]) for row in found] == [
        ("fugir", "escravo"),
        ("castigar", "mando"),
    ]
