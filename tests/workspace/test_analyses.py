import json
import re

import numpy as np
import pytest

from entrelinhas.errors import InputError
from tests.support import STORY, rows, write


def test_a_saved_analysis_stays_as_it_was_whatever_happens_later(mined, tmp_path):
    families = mined.patterns()
    assert mined.analysis_save("artigo").threshold[0] == pytest.approx(families.threshold[0])
    mined.analysis_export("artigo", tmp_path / "before.json")
    mined.mine(write(tmp_path / "mais.txt", "O escravo voltou. A escrava sorriu.\n" * 9))
    assert mined.patterns().threshold[0] != families.threshold[0]
    mined.books_edit("A Carta do Engenho", author="Outro")
    mined.topic_remove("escravidao")
    mined.analysis_export("artigo", tmp_path / "after.json")
    assert (tmp_path / "after.json").read_bytes() == (tmp_path / "before.json").read_bytes()
    assert mined.analysis_show("artigo").template.tolist() == families.template.tolist()
    saved = json.loads((tmp_path / "after.json").read_bytes())
    assert [len(family["members"]) for family in saved["patterns"]] == families.support.tolist()
    for member in mined.analysis_show("artigo", members=True).itertuples():
        assert member.quotation in STORY.read_text(encoding="utf-8")
        assert member.chapter.startswith("CAPÍTULO")


def test_an_analysis_holds_its_counts_sketches_distribution_and_keyness(mined, tmp_path):
    mined.mine(write(tmp_path / "mais.txt", "O escravo voltou. A pobre escrava sorriu.\n" * 4))
    mined.analysis_save("a", focus="book=mais")
    assert mined.analysis_show("a")[["query", "matches"]].equals(mined.patterns()[["query", "matches"]])
    counts = mined.analysis_show("a", distribution=True).query("facet == 'book' and rank.isna()")
    assert counts.per_10k.tolist() == mined.distribution().per_10k.tolist()
    assert mined.analysis_show("a", keyness=True).log_ratio.tolist() == [
        *mined.keyness(focus="book=mais").log_ratio,
        *mined.keyness(focus="book=mais", patterns=True).log_ratio,
    ]
    sketch = mined.analysis_show("a", sketches=True).query("word_group == 'escravo'")
    assert set(sketch[["relation", "filler", "count"]].itertuples(index=False, name=None)) == set(
        rows(mined, "SELECT relation, filler, count FROM topic_sketch('escravidao', 'escravo')")
    )
    mined.analysis_export("a", tmp_path / "a.md", "en")
    text = (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "Keyness compares Book: mais (A) with the rest (B)" in text
    assert "| A (Book: mais) | B (the rest) |" in text
    assert re.search(r"\| escravo \| what it does \| .*voltar \(\d+; ", text)
    assert re.search(r"\| mais \|.* 8 \(2,857.1\) \|", text)


def test_the_method_states_every_choice_that_shaped_the_counts(mined, tmp_path):
    def statement(name, topic, **options):
        mined.analysis_save(name, topic, **options)
        mined.analysis_export(name, tmp_path / "a.json", "en")
        return json.loads((tmp_path / "a.json").read_bytes())["statement"]

    mined.topic_exclude(senses="escravo:1")
    mined.topic_exclude(occurrences=int(mined.occurrences().occurrence_id[0]))
    mined.topic_add("t", "a=escravo/NOUN,de")
    stated = statement("a", "escravidao")
    assert re.search(r"used as forms of address: senhor \(\d+\)", stated)
    assert "sense 1 of “escravo”" in stated
    assert "1 left out and 0 kept" in stated
    assert "it keeps 0.5% of all pairs" in stated
    assert re.search("ran with (8-bit integer|floating-point) arithmetic", stated)
    stated = statement("b", "t", share=0.2, same_pos=True, where="speech=no")
    for fact in ("part of speech shown: escravo/NOUN", "keeps 20.00%", "same part of speech", ": Narration."):
        assert fact in stated
    assert "chosen by the analyst" in statement("c", "t", threshold=0.5)


def test_a_name_is_never_overwritten(mined):
    mined.analysis_save("Artigo")
    with pytest.raises(InputError, match="already saved"):
        mined.analysis_save("artigo", size=5)
    assert mined.analysis_remove("artigo").empty


def test_documents_state_the_method_in_either_language_and_keep_text_as_text(mined, tmp_path):
    mined.books_edit("A Carta do Engenho", title="<script>*A*")
    mined.analysis_save("a", measure="euclidean", share=0.1)
    mined.analysis_export("a", tmp_path / "a.html")
    mined.analysis_export("a", tmp_path / "a.md", "en")
    html, markdown = ((tmp_path / name).read_text(encoding="utf-8") for name in ("a.html", "a.md"))
    assert "distância euclidiana de no máximo" in html
    assert "&lt;script&gt;*A*" in html
    assert "Euclidean distance of at most" in markdown
    assert r"\<script\>\*A\*" in markdown


@pytest.mark.parametrize(
    ("options", "width"),
    [({}, 32), ({"unit": "word"}, 32), ({"unit": "sentence"}, 32), ({"pooling": "concat"}, 96)],
)
def test_the_projector_gets_one_line_of_labels_per_vector(mined, tmp_path, options, width):
    written = mined.export_projector(tmp_path / "out", **options)
    header, *lines = (
        line.split("\t") for line in (tmp_path / "out/metadata.tsv").read_text("utf-8").splitlines()
    )
    assert (
        np.loadtxt(tmp_path / "out/vectors.tsv").shape == (len(lines), width) == (written.vectors[0], width)
    )
    assert {"Janela", "Palavra alvo", "grupo", "Obra", "Autor", "Ano", "Movimento"} < set(header)
    assert {len(line) for line in lines} == {len(header)}


def test_projector_vectors_are_the_stored_ones_and_sentences_give_every_word(mined, tmp_path):
    mined.export_projector(tmp_path)
    stored = dict(rows(mined, "SELECT window_id, embedding::real[] FROM windows"))
    ids = np.loadtxt(tmp_path / "metadata.tsv", int, skiprows=1, usecols=0, delimiter="\t", encoding="utf-8")
    np.testing.assert_array_equal(
        np.loadtxt(tmp_path / "vectors.tsv", np.float16), np.float16([stored[id_] for id_ in ids])
    )
    sentence_id = mined.concordance("saiu").sentence_id[0]
    mined.export_projector(tmp_path, sentences=sentence_id, language="en")
    lines = (tmp_path / "metadata.tsv").read_text("utf-8").splitlines()
    assert [line.split("\t")[1] for line in lines] == ["text", "O", "escravo", "saiu", "devagar", "."]
