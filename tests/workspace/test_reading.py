import math

import numpy as np
import pytest

from entrelinhas.errors import InputError
from tests.support import rows, value, write


def test_the_concordance_quotes_as_printed_and_filters_and_sorts(mined):
    lines = mined.concordance("ESCRAVO", width=12)
    assert lines.iloc[0][["before", "form", "after", "chapter"]].tolist() == [
        "O ",
        "escravo",
        " baixou os",
        "CAPÍTULO I",
    ]
    following = [text.split()[0] for text in mined.concordance("escravo", sort="right").after]
    assert following == sorted(following) == ["abriu", "baixou", "estendeu", "estremeceu", "saiu"]
    assert set(mined.concordance(lemma="ler", pos="verb").form) >= {"ler", "leu-o", "lia"}
    assert mined.concordance("minha  senhora").form.tolist() == ["minha senhora"] * 3
    assert mined.concordance("negro", pos="ADJ").empty
    assert mined.concordance("'; DROP TABLE book; -- %s").empty


def test_old_spelling_is_found_by_the_modern_word(workspace, tmp_path):
    workspace.ingest_books(write(tmp_path / "antigo.txt", "Elle amára aquella mulher."))
    workspace.work()
    assert [workspace.concordance(word).form[0] for word in ("ele", "amara", "aquella")] == [
        "Elle",
        "amára",
        "aquella",
    ]


def test_collocates_follow_the_log_dice_formula(mined):
    found = mined.collocates("escravos", span=2).set_index("lemma").loc["liberdade"]
    nodes = value(mined, "SELECT count(*) FROM words WHERE form = 'escravos'")
    assert (found.together, found.frequency) == (2, 2)
    assert found.log_dice == pytest.approx(14 + math.log2(2 * 2 / (nodes + 2)))


def test_collocates_take_a_side_and_leave_out_function_words(mined):
    def lemmas(**options):
        return set(mined.collocates(lemma="senhora", span=1, **options).lemma)

    assert "meu" not in lemmas()
    assert "meu" in lemmas(function_words=True, side="left") & lemmas(collocate_pos="DET")
    assert "meu" not in lemmas(function_words=True, side="right")
    assert "meu" in lemmas(function_words=True, where="speech=yes")


def test_a_wildcard_stands_for_any_letters(mined):
    expected = value(mined, "SELECT count(*) FROM words WHERE modern LIKE 'escrav%'")
    assert len(mined.concordance("Escrav*")) == len(mined.concordance(lemma="escrav*")) == expected > 5
    assert mined.concordance("escrav*", limit=2).equals(mined.concordance("escrav*").head(2))
    assert set(mined.concordance("minha s*ra").form) == {"minha senhora"}
    assert mined.concordance("escrav_*").empty


def test_a_form_given_as_a_lemma_gets_a_hint(mined, caplog):
    mined.concordance(lemma="escravo")
    assert not caplog.text
    mined.concordance(lemma="escrava")
    mined.search('[lemma="escrava"]')
    assert caplog.text.count("a form of the lemma 'escravo'") == 2


def test_sentence_shapes_count_each_sentence_once_in_each_column(mined):
    shapes = mined.statistics_sentences().set_index("count")
    counted = "SELECT word_count, count(*) FROM sentences WHERE NOT is_heading AND word_count > 0 GROUP BY 1"
    assert shapes.words[shapes.words > 0].to_dict() == dict(rows(mined, counted))
    assert shapes.sum().nunique() == 1
    verbs = (
        "SELECT count(*) FROM words JOIN sentences USING (sentence_id) WHERE pos = 'VERB' AND NOT is_heading"
    )
    assert shapes.verbs @ shapes.index == value(mined, verbs)


def test_word_matrices_agree_with_one_another_and_with_the_stored_targets(mined):
    (first, first_sentence, row), (second, second_sentence, column) = rows(
        mined, "SELECT occurrence_id, sentence_id, position FROM occurrences WHERE form = 'escravo' LIMIT 2"
    )
    own = mined.compare(first_sentence).iloc[:, 2:].to_numpy()
    np.testing.assert_allclose(np.diag(own), 1, atol=1e-5)
    np.testing.assert_allclose(mined.around(first).similarity, own[row], atol=1e-5)
    for word in mined.around(first).fillna(0).itertuples():
        assert word.level == max(level for level in (0, 0.4, 0.6, 0.8) if level <= max(word.similarity, 0))
    stored = value(
        mined,
        """SELECT 1 - (a.embedding <=> b.embedding) FROM embeddings a JOIN embeddings b USING (size)
        WHERE size = 1 AND a.occurrence_id = %s AND b.occurrence_id = %s""",
        [first, second],
    )
    assert mined.compare(first_sentence, second_sentence).iloc[row, 2 + column] == pytest.approx(
        stored, abs=1e-3
    )
    with pytest.raises(InputError, match="no sentence 99999"):
        mined.compare(99999)


def test_book_statistics_count_words_and_subwords(mined):
    book = mined.statistics_books().iloc[0]
    assert rows(mined, "SELECT count(*), count(*) FILTER (WHERE is_word) FROM words") == [
        (book.tokens, book.words)
    ]
    assert 0 < book.split_words < book.words < book.tokens < book.subwords


def test_passages_without_a_target_word_are_found_through_the_index(mined):
    with pytest.raises(InputError, match="embed passages"):
        mined.passages("Podes ir")
    mined.embed_passages()
    mined.work()
    assert value(mined, "SELECT count(*) FROM pg_indexes WHERE indexdef LIKE '%hnsw%'") == 1
    assert mined.passages("— Podes ir.").text[0] == "— Podes ir."
    found = mined.passages(mined.patterns().pattern_id[0], limit=100)
    others = rows(mined, "SELECT sentence_id FROM sentences EXCEPT SELECT sentence_id FROM all_occurrences")
    assert set(found.sentence_id) == {id_ for (id_,) in others}
    assert mined.embed_passages(off=True).done[0] == 0
