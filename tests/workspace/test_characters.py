import pytest

import entrelinhas
from entrelinhas.errors import InputError
from tests.support import Shell, rows, value, write

NOVEL = """PRIMEIRA PARTE
CAPÍTULO I
A escrava Isaura entrou na sala. O Sr. Leôncio Gomes olhou para ela, e Leôncio sorriu.
— Fica aqui, disse Leôncio, porque eu sou o teu senhor.
— O senhor não me pode obrigar — respondeu Isaura. — Deixe-me!
Isaura saiu da fazenda e foi morar em Campos. Tinha os cabelos negros, e um negro a seguia.
CAPÍTULO II
No Recife, D. Elvira cantava. Elvira sorria pouco.
— Que deseja? perguntou a escrava.
— Nada.
SEGUNDA PARTE
CAPÍTULO I
Leôncio chegou de Campos com um escravo. A crioula fugiu.
— Onde está a minha escrava? bradou Leôncio.
"""


@pytest.fixture(scope="module")
def novel_url(databases, tiny_bert, tmp_path_factory):
    url, folder = databases.create(), tmp_path_factory.mktemp("novel")
    with entrelinhas.open(folder, url, book_encoder=str(tiny_bert)) as workspace:
        workspace.mine(write(folder / "isaura.txt", NOVEL), "escravidao")
    yield url
    databases.drop(url)


@pytest.fixture
def novel(open_workspace, novel_url):
    return open_workspace(copy_of=novel_url)


def cast(workspace):
    return dict(rows(workspace, "SELECT name, mentions FROM characters"))


def counts(workspace, by, group="escravo", **options):
    found = workspace.distribution(by=by, group=group, **options)
    return dict(zip(found.value, found["count"], strict=True))


def tag_again(workspace):
    workspace.sql("UPDATE book SET tagger_id = NULL", write=True)
    workspace.work(stages=["tag", "narrate", "match"])


def test_characters_have_aliases_mentions_and_a_guessed_gender(novel):
    assert cast(novel) == {"Leôncio": 5, "Isaura": 3, "Elvira": 2}
    listed = Shell(novel).json("characters", "--attribute", "gender=female")
    assert [(each["name"], each["attributes"], each["described_as"]) for each in listed] == [
        ("Isaura", "gender=female?", "escrava"),
        ("Elvira", "gender=female?", ""),
    ]
    assert novel.characters_mentions("leoncio gomes").form.tolist() == ["Leôncio Gomes", *["Leôncio"] * 4]
    assert novel.characters("chapter=2").name.tolist() == ["Elvira"]


def test_a_character_may_be_named_with_a_title(novel):
    for name in ("D. Elvira", "dona Elvira"):
        assert novel.characters_mentions(name).form.tolist() == ["Elvira"] * 2
    assert novel.sketch("Sr. Leôncio").equals(novel.sketch("Leôncio"))


@pytest.mark.parametrize("phrase", ["D. Elvira", "d. elvira", "Sr. Leôncio", "sr."])
def test_an_abbreviation_is_found_by_every_command(novel, phrase):
    novel.topic_add("títulos", [f"a={phrase}", "b=fazenda"])
    novel.work(stages=["match"])
    assert value(novel, "SELECT count(*) FROM occurrences WHERE word_group = 'a'") == 1
    assert len(novel.concordance(phrase)) == len(novel.search(phrase)) == 1
    novel.topic_remove("títulos", [f"a={phrase.lower()}"])
    assert value(novel, "SELECT count(*) FROM topic_terms WHERE word_group = 'a'") == 0


def test_words_are_speech_or_narration_and_speeches_have_speakers(novel):
    spoken = value(
        novel,
        "SELECT string_agg(form, ' ' ORDER BY sentence_id, position) FROM words WHERE is_speech AND is_word",
    )
    assert spoken == (
        "Fica aqui porque eu sou o teu senhor O senhor não me pode obrigar Deixe-me Que deseja Nada "
        "Onde está a minha escrava"
    )
    assert rows(novel, "SELECT coalesce(speaker, '') FROM speeches ORDER BY number") == [
        ("Leôncio",), ("Isaura",), ("escrava",), ("",), ("Leôncio",)
    ]  # fmt: skip
    summary = novel.speech().iloc[0]
    assert (summary.spoken_words, summary.speeches, summary.speaker_share) == (len(spoken.split()), 5, 0.8)
    assert novel.speech_list("speaker=Isaura").text.tolist() == ["— O senhor não me pode obrigar — Deixe-me!"]


def test_speech_speaker_part_and_chapter_are_facets_and_filters(novel):
    assert counts(novel, "speech") == {"narration": 3, "speech": 1}
    assert counts(novel, "speaker") == {"isaura · Leôncio": 1, "narration": 3}
    assert counts(novel, "speaker.gender") == {"female": 0, "male": 1, "narration": 3, "unknown": 0}
    assert counts(novel, "part") == {"isaura · PRIMEIRA PARTE": 2, "isaura · SEGUNDA PARTE": 2}
    for where, count in [
        ("chapter=I", 3),
        (["chapter=1", "part=2"], 2),
        ("chapter=2..", 1),
        ("speech=no", 3),
    ]:
        assert counts(novel, "book", where=where) == {"isaura": count}
    assert novel.occurrences(group="senhor", where="speaker=Leôncio Gomes").before.str.endswith(
        "teu "
    ).tolist() == [True]
    for by in ("speech", "speaker.gender", "part"):
        assert novel.distribution(by=by, group="escravo").words.sum() == novel.books_list().words[0]


def test_keyness_compares_voices_within_a_book(novel):
    found = novel.keyness(focus="speech=yes").set_index("word_group").loc["escravo"]
    spoken, words = novel.speech().loc[0, ["spoken_words", "words"]]
    assert (found.focus_per_10k, found.reference_per_10k) == pytest.approx(
        (1e4 / spoken, 3e4 / (words - spoken))
    )
    with pytest.raises(InputError, match="1 are on both"):
        novel.keyness(focus="speech=yes", reference="speaker=Isaura")


def test_narration_is_mined_by_itself(novel):
    novel.patterns(unit="word", where="speech=no")
    told = len(novel.occurrences(where="speech=no").query("not is_excluded"))
    assert rows(novel, "SELECT item_count FROM graphs WHERE scope IS NOT NULL") == [(told,)]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("speaker=Zé", "Choose from: .*Isaura"),
        ("chapter=9", "no chapter"),
        ("speech=talvez", "narration"),
        ("speaker.idade=3", "speaker.gender"),
    ],
)
def test_a_wrong_condition_is_explained(novel, where, message):
    with pytest.raises(InputError, match=message):
        novel.occurrences(where=where)


def test_corrections_outlive_tagging_again(novel):
    novel.characters_merge(["Isaura", "Elvira"])
    novel.characters_split("Leôncio", "Leôncio Gomes")
    novel.characters_edit("Isaura", attributes={"Enslaved": True, "gender": None})
    novel.characters_assign("Isaura", "crioula", where="part=2")
    novel.characters_add("Campos", "isaura")
    unknown = novel.speech_list("speaker=unknown").sentence_id[0]
    assert novel.speech_edit(unknown, "Leôncio").basis.tolist() == ["scholar"]
    novel.speech_edit(novel.speech_list("speaker=escrava").sentence_id[0], narration=True)
    state = "SELECT character_id, name, mentions, attributes::text FROM characters ORDER BY 1"
    before = rows(novel, state)
    tag_again(novel)
    assert rows(novel, state) == before
    assert cast(novel) == {"Isaura": 6, "Leôncio": 4, "Leôncio Gomes": 1, "Campos": 2}
    assert novel.characters(attributes="enslaved=yes").attributes.tolist() == ["enslaved=yes"]
    assert novel.speech_list().speaker.tolist() == ["Leôncio", "Isaura", "Leôncio", "Leôncio"]


def test_namesakes_are_split_by_chapter_and_a_removal_is_undone(novel):
    novel.characters_split("Leôncio", name="Leôncio Filho", where="part=2")
    novel.characters_remove("Elvira")
    assert cast(novel) == {"Leôncio": 3, "Leôncio Filho": 2, "Isaura": 3}
    assert novel.speech_list().speaker.tolist()[-1] == "Leôncio Filho"
    assert novel.characters_add("Elvira", "isaura").mentions.tolist() == [2]


def test_characters_are_a_topics_group_singly_or_by_attribute(novel):
    novel.characters_edit("Isaura", attributes={"enslaved": "yes"})
    novel.topic_add("escravidao", ["cativos=character:enslaved=yes", "character:leoncio"])
    novel.work()

    def groups():
        found = novel.topic_list().query("terms.str.startswith('character')")
        return dict(zip(found.terms, found.occurrences, strict=True))

    assert groups() == {"character:enslaved=yes": 3, "character:Leôncio": 5}
    assert ("escrava Isaura entrou",) in rows(novel, "SELECT text FROM windows WHERE size = 3")
    novel.characters_merge(["Isaura", "Elvira"])
    novel.topic_remove("escravidao", "leoncio=character:Leôncio")
    assert groups() == {"character:enslaved=yes": 5}


def test_only_persons_count_and_every_exclusion_can_be_undone(novel):
    def counted():
        return dict(rows(novel, "SELECT word_group, count(*) FROM occurrences GROUP BY 1"))

    persons = {"escravo": 4, "senhor": 1, "negro": 1, "crioulo": 1}
    assert counted() == persons
    left_out = novel.topic_uses().query("is_excluded")
    assert left_out[["word_group", "use"]].to_numpy().tolist() == [["negro", "colour"], ["senhor", "address"]]
    novel.topic_include(occurrences=novel.occurrences(use="colour").occurrence_id[0])
    sense = novel.topic_senses(group="senhor").query("is_excluded").sense.iloc[0]
    novel.topic_include(senses=f"senhor:{sense}")
    assert counted() == persons | {"senhor": 2, "negro": 2}
    novel.topic_exclude(uses="senhor:address")
    assert counted() == persons | {"negro": 2}
    novel.topic_add("escravidao", all_uses=True)
    assert value(novel, "SELECT count(*) FROM all_occurrences WHERE is_excluded") == 0


def test_a_book_stored_without_speech_or_syntax_gets_both_speech_and_characters(novel):
    novel.sql("UPDATE word SET head = NULL, dep = NULL", write=True)
    novel.sql("TRUNCATE narrated_book, character, speech, stretch, mention CASCADE", write=True)
    assert counts(novel, "part") == {"isaura · PRIMEIRA PARTE": 2, "isaura · SEGUNDA PARTE": 2}
    assert len(novel.characters()) == 3
    assert novel.speech().with_speaker[0] == 4


def test_corrections_follow_a_corrected_text(open_workspace, tmp_path):
    workspace = open_workspace()
    workspace.ingest_books(book := write(tmp_path / "isaura.txt", NOVEL))
    workspace.work(stages=["tag"])
    workspace.characters_assign("Isaura", "crioula")
    workspace.speech_edit(workspace.speech_list("speaker=unknown").sentence_id[0], "Elvira")
    workspace.ingest_books(write(book, NOVEL.replace("entrou na sala", "entrou devagar na sala")))
    with pytest.raises(InputError, match="was corrected"):
        workspace.characters_merge(["Isaura", "Elvira"])
    workspace.work(stages=["tag"])
    assert workspace.characters_mentions("Isaura").form.tolist()[-1] == "crioula"
    assert workspace.speech_list("speaker=Elvira").text.tolist() == ["— Nada."]


def test_a_correction_imports_no_model(novel):
    shell = Shell(novel)
    shell.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    result = shell("characters", "merge", "Isaura", "Elvira")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "Elvira" in result.stdout
    assert imported & {"psycopg", "torch", "spacy", "pandas", "transformers"} == {"psycopg"}
