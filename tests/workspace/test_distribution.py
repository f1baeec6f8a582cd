import math

import numpy as np
import pytest

from entrelinhas.errors import InputError
from tests.support import value, write

# Each book has 100 words: (escravo, senhor) so many times, and filler.
BOOKS = {"a": (20, 1), "b": (2, 1), "c": (1, 4), "d": (3, 4)}
METADATA = """file,author,year,movement,país
a.txt,Ana,1859,R,BR
b.txt,Ana,1861,R,
c.txt,Rui,1869,N,PT
d.txt,,,N,PT
"""


@pytest.fixture
def library(workspace, tmp_path):
    for name, (slaves, masters) in BOOKS.items():
        words = ["escravo"] * slaves + ["senhor"] * masters + [name] * (100 - slaves - masters)
        write(tmp_path / "livros" / f"{name}.txt", " ".join(words))
    workspace.ingest_books(tmp_path / "livros", write(tmp_path / "livros.csv", METADATA))
    workspace.topic_add("escravidao", all_uses=True)
    workspace.work(stages=["tag", "match"])
    return workspace


def counts(workspace, by):
    found = workspace.distribution(by=by, group="escravo")
    return dict(zip(found.value, found["count"], strict=True))


def test_counts_rates_and_dispersion_by_any_column(library):
    assert counts(library, "author") == {"Ana": 22, "Rui": 1, "unknown": 3}
    assert counts(library, "decade") == {"1850": 20, "1860": 3, "unknown": 3}
    assert counts(library, "Pais") == {"BR": 20, "PT": 4, "unknown": 2}
    by_book = library.distribution(group="escravo")
    assert by_book.per_10k.tolist() == [2000, 200, 100, 300]
    assert by_book.dispersion[0] == pytest.approx(sum(abs(n / 26 - 0.25) for n in (20, 2, 1, 3)) / 2)
    assert library.distribution(group="escravo", where="year=1860..").value.tolist() == ["b", "c"]


def test_a_correction_shows_at_once_and_survives_loading_again(library, tmp_path):
    library.books_edit("d", author="Rui")
    library.books_edit("a", year="", metadata={"país": "PT"})
    library.ingest_books(tmp_path / "livros", tmp_path / "livros.csv")
    assert counts(library, "author") == {"Ana": 22, "Rui": 4}
    assert counts(library, "decade") == {"1860": 3, "unknown": 23}
    assert counts(library, "país") == {"PT": 24, "unknown": 2}


def test_keyness_follows_the_formulas_and_two_books_a_side_give_no_interval(library):
    found = library.keyness(focus="movement=R").set_index("word_group")
    slave = found.loc["escravo"]
    assert slave.log_likelihood == pytest.approx(2 * (22 * math.log(22 / 13) + 4 * math.log(4 / 13)))
    assert slave.log_ratio == pytest.approx(math.log2(22 / 4))
    assert found.log_ratio_low.isna().all()
    assert found.log_ratio_high.isna().all()


def margin(workspace, focus, reference):
    """For books of 50,000 words with those counts."""
    none, other = [0] * len(reference), [0] * len(focus)
    words = [50_000] * len(focus) + none, other + [50_000] * len(reference)
    arrays = [
        [float(n) for n in each] for each in ([*focus, *none], words[0], [*other, *reference], words[1])
    ]
    return (
        workspace.session()
        .connection.execute("SELECT log_ratio_margin(%s, %s, %s, %s)", arrays)
        .fetchone()[0]
    )


def test_an_interval_needs_enough_books_and_one_book_cannot_carry_it(workspace):
    assert margin(workspace, [90, 90], [1] * 20) is None
    assert margin(workspace, [90] * 4, [1] * 3) is None
    assert margin(workspace, [16, 1, 0, 0], [0] * 4) > math.log2(17 / 0.5)
    assert margin(workspace, [5000] + [0] * 20, [0] * 20) > math.log2(5000 / 0.5)
    # Books that agree exactly leave the counts' own error, and Student's t for three degrees of freedom.
    assert margin(workspace, [40] * 4, [10] * 4) == pytest.approx(
        3.182 * (1 / 160 + 1 / 40) ** 0.5 / math.log(2), 0.005
    )


@pytest.mark.parametrize("books", [(4, 4), (3, 20), (15, 15)])
def test_intervals_of_bursty_words_seldom_exclude_a_true_zero(workspace, books):
    random, wrong = np.random.default_rng(0), 0
    for _ in range(300):
        focus, reference = (random.negative_binomial(0.5, 0.02, size) for size in books)
        ratio = math.log2(max(focus.sum(), 0.5) / len(focus) / (max(reference.sum(), 0.5) / len(reference)))
        wrong += abs(ratio) > margin(workspace, focus, reference)
    assert wrong <= 0.06 * 300


def test_eight_books_have_an_interval_around_the_log_ratio(library, tmp_path):
    for name, slaves in zip("efgh", (9, 12, 1, 2), strict=True):
        book = write(tmp_path / f"{name}.txt", " ".join(["escravo"] * slaves + [name] * (100 - slaves)))
        library.ingest_books(book, movement="R" if slaves > 5 else "N")
    library.work(stages=["tag", "match"])
    found = library.keyness(focus="movement=R").set_index("word_group").loc["escravo"]
    half = margin(library, [20, 2, 9, 12], [1, 3, 1, 2])
    assert (found.log_ratio_low, found.log_ratio_high) == pytest.approx(
        (found.log_ratio - half, found.log_ratio + half)
    )


def test_one_book_has_no_interval_and_sides_may_not_overlap(library):
    assert library.keyness(focus="book=a").log_ratio_low.isna().all()
    with pytest.raises(InputError, match="1 are on both"):
        library.keyness(focus="author=Ana", reference="year=1860..1869")


def test_chapters_and_patterns_add_up(mined):
    mined.topic_add("escravidao", all_uses=True)
    chapters = mined.distribution(by="chapter", group="senhor")
    assert chapters.value.tolist() == [
        f"A Carta do Engenho · CAPÍTULO {number}" for number in ("I", "II", "III")
    ]
    assert chapters["count"].sum() == value(
        mined, "SELECT count(*) FROM occurrences WHERE word_group = 'senhor'"
    )
    families = mined.patterns()
    assert mined.distribution(patterns=True)["count"].tolist() == families.support.tolist()
    assert (
        mined.distribution(pattern=families.pattern_id[0], by="chapter")["count"].sum() == families.support[0]
    )


def test_a_limit_gives_the_first_rows_of_the_whole(library):
    for limit in (1, 20, 21, 23, 99):
        assert library.concordance("escravo", limit=limit).equals(library.concordance("escravo")[:limit])
    assert library.concordance("escravo", limit=2, where="author=Rui").book.tolist() == ["c"]
    assert library.concordance("senhor c", limit=1).book.tolist() == ["c"]
    assert library.concordance("nada", limit=1).empty


def test_a_limit_gives_the_first_families(mined):
    assert mined.distribution(patterns=True, limit=2).equals(mined.distribution(patterns=True)[:2])


def test_books_with_the_same_habits_fall_together(workspace, tmp_path):
    habits = ["O escravo saiu de casa.", "Sim, minha senhora."]
    for number in range(4):
        write(tmp_path / f"{number}.txt", f"{habits[number % 2]}\n" * (4 + number))
    write(tmp_path / "4.txt", "Nada consta.")
    workspace.topic_add("escravidao", all_uses=True)
    workspace.mine(tmp_path, "escravidao")
    cluster = workspace.books_cluster(threshold=0.99).set_index("title").cluster
    assert cluster["0"] == cluster["2"] != cluster["1"] == cluster["3"]
    assert cluster.isna().tolist() == [False] * 4 + [True]
