import json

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
