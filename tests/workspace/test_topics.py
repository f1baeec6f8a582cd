import pytest

from entrelinhas.errors import InputError
from tests.support import STORY, rows, value, write

TEXT = """A senhora-moça chamou o ESCRAVO e as escravinhas.
O creado do senhor de engenho saiu com o senhor.
O menino foi criado na fazenda.
O negro tinha um chapéu negro.
"""


@pytest.fixture
def found(workspace, tmp_path):
    workspace.ingest_books(write(tmp_path / "livro.txt", TEXT))

    def find(*arguments, **options):
        workspace.topic_add("t", *arguments, **options)
        workspace.work(stages=["tag", "match"])
        return rows(workspace, "SELECT word_group, form, in_compound FROM occurrences ORDER BY start_offset")

    return find


def test_words_match_in_any_case_and_spelling_and_inside_compounds(found):
    assert found(["escravo", "s=Senhora", "c=criado"]) == [
        ("s", "senhora-moça", True),
        ("escravo", "ESCRAVO", False),
        ("c", "creado", False),
        ("c", "criado", False),
    ]


def test_each_target_inside_a_compound_counts_in_its_group(workspace, tmp_path):
    workspace.mine(write(tmp_path / "a.txt", "Era a escrava-senhora da casa."), "escravidao")
    lines = workspace.occurrences()[["word_group", "before", "form", "in_compound"]]
    assert lines.to_numpy().tolist() == [
        ["escravo", "Era a ", "escrava-senhora", True],
        ["senhor", "Era a escrava-", "senhora", True],
    ]


def test_a_lemma_finds_inflections_diminutives_and_conjugations(found):
    assert [form for _, form, _ in found(["lemma:escravo", "lemma:sair"])] == [
        "ESCRAVO",
        "escravinhas",
        "saiu",
    ]


def test_a_part_of_speech_tells_the_noun_from_the_colour_and_the_participle(found):
    assert [row[:2] for row in found({"nome": ["negro/NOUN", "criado/noun"], "cor": "negro/ADJ"})] == [
        ("nome", "creado"),
        ("nome", "negro"),
        ("cor", "negro"),
    ]


def test_a_phrase_wins_over_its_first_word_and_fills_one_slot(found, workspace, tmp_path):
    file = write(tmp_path / "tópico.txt", "# donos\n\ndono = Senhor de engenho\nsenhor\n", "cp1252")
    assert [row[:2] for row in found(file=file)] == [("dono", "senhor de engenho"), ("senhor", "senhor")]
    workspace.work()
    assert ("do senhor de engenho saiu",) in rows(workspace, "SELECT text FROM windows WHERE size = 3")


def test_removing_a_word_drops_only_its_occurrences(mined):
    kept = rows(
        mined,
        """SELECT window_id FROM windows JOIN occurrences USING (occurrence_id)
        WHERE word_group <> 'negro' AND form <> 'escravos' ORDER BY 1""",
    )
    mined.topic_remove("Escravidão", ["negro", "escravo=escravos"])
    assert "embed" not in mined.work().stage.tolist()
    assert rows(mined, "SELECT window_id FROM windows ORDER BY 1") == kept
    mined.topic_remove("escravidao")
    assert rows(mined, "SELECT stage FROM backlog") == []
    assert rows(mined, "SELECT (SELECT count(*) FROM windows), (SELECT count(*) FROM patterns)") == [(0, 0)]


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (None, "not defined"),
        ("a=", "names no words"),
        ("a=x/SUBST", "NOUN"),
        ("escrav*", "lemma:"),
        (["a=x", "b=x"], "already in"),
    ],
)
def test_a_wrong_definition_is_explained_and_stores_nothing(workspace, groups, message):
    with pytest.raises(InputError, match=message):
        workspace.topic_add("t", groups)
    assert value(workspace, "SELECT count(*) FROM topic") == 0


def test_an_excluded_occurrence_leaves_every_count_and_can_come_back(mined):
    before = mined.patterns().drop(columns="pattern_id")
    member = mined.members(mined.patterns().pattern_id[0]).iloc[0]
    total = mined.distribution()["count"].sum()
    mined.topic_exclude(occurrences=member.occurrence_id)
    for relation in ("occurrences", "windows", "pattern_members"):
        assert (
            value(mined, f"SELECT count(*) FROM {relation} WHERE occurrence_id = {member.occurrence_id}") == 0
        )
    assert value(mined, f"SELECT count(*) FROM similarities WHERE other_window_id = {member.window_id}") == 0
    assert mined.distribution()["count"].sum() == total - 1
    assert member.occurrence_id not in mined.patterns(centres=True, threshold=-1).occurrence_id.tolist()
    mined.topic_include(occurrences=member.occurrence_id)
    assert mined.patterns().drop(columns="pattern_id").equals(before)


def test_an_excluded_sense_stays_out_when_a_book_is_added(workspace, tmp_path):
    workspace.mine(STORY, "t", words="artigo=o,a")
    senses = workspace.topic_split("artigo", 3).query("use == 'other'")
    assert len(senses) == 3
    left_out = workspace.occurrences(sense="artigo:2")
    assert workspace.topic_exclude(senses="artigo:2").excluded[0] == len(left_out) == senses.occurrences[1]
    again = write(tmp_path / "de novo.txt", STORY.read_text(encoding="utf-8") + "\nFim.")
    workspace.ingest_books(again, force=True)
    workspace.work()
    now = workspace.occurrences(sense="artigo:2")
    assert now.is_excluded.all()
    assert set(left_out.occurrence_id) < set(now.occurrence_id)
    assert value(workspace, "SELECT count(*) FROM occurrences WHERE sense = 2") == 0
    assert workspace.work().empty
    with pytest.raises(InputError, match="senses are fixed"):
        workspace.topic_split("artigo", 2)


def test_an_exclusion_outlives_tagging_again(mined):
    place = "SELECT start_offset, form FROM all_occurrences WHERE is_excluded AND use = 'person'"
    mined.topic_exclude(occurrences=value(mined, "SELECT max(occurrence_id) FROM occurrences"))
    before, last_id = rows(mined, place), value(mined, "SELECT max(sentence_id) FROM sentences")
    mined.sql("UPDATE book SET tagger_id = NULL", write=True)
    mined.work()
    assert value(mined, "SELECT min(sentence_id) FROM sentences") > last_id
    assert len(before) == 1
    assert rows(mined, place) == before


def test_suggestions_are_other_words_of_the_corpus_best_first(mined):
    suggested = mined.topic_suggest(limit=0)
    assert "coronel" in suggested.lemma.tolist()
    assert not {"escravo", "senhor"} & set(suggested.lemma)
    assert suggested.score.is_monotonic_decreasing
    assert mined.topic_suggest(limit=0).equals(suggested)


def test_a_topic_of_persons_is_offered_their_synonyms_before_other_words(workspace, tmp_path):
    text = "".join(f"O {noun} dormiu no chão.\n" * 3 for noun in ("escravo", "gato", "cativo"))
    workspace.mine(write(tmp_path / "a.txt", text), "escravidao")
    suggested = workspace.topic_suggest().set_index("lemma")
    assert suggested.is_synonym.to_dict() == {"cativo": True, "gato": False, "chão": False}
    assert suggested.score["cativo"] == pytest.approx(
        suggested.similarity["cativo"] + 0.15 * suggested.association["cativo"] + 0.6 + 0.25, abs=1e-5
    )


def test_words_that_no_book_has_are_named(found, workspace, caplog):
    found(["escravo,escarvo", "lemma:sair,lemma:voar", "senhor de engenho,senhor de terras", "chapéu/VERB"])
    assert "No book has" not in caplog.text
    workspace.topic_add("escravidao")
    workspace.topic_list()
    (told,) = [message for message in caplog.messages if "No book has" in message]
    assert ": chapéu/VERB, escarvo, lemma:voar, senhor de terras. " in told
