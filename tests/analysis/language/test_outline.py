"""The short books here are model-written."""

import pytest

from entrelinhas.analysis.language.outline import passages

PROSE = "O moço saiu de casa."


def places(book):
    """List the part and chapter of each passage of prose."""
    book = book.replace("|", "\n").replace("@", PROSE)
    return [(it.part, it.chapter) for it in passages(book) if PROSE in book[it.start : it.end]]


def chapters(book):
    return [chapter for _, chapter in places(book)]


@pytest.mark.parametrize(
    ("book", "expected"),
    [
        ("@|CAPÍTULO PRIMEIRO|@|Capítulo 2|@", [None, "CAPÍTULO PRIMEIRO", "Capítulo 2"]),
        ("PROLOGO|@|I|A MATTA|@|II - A fuga|@|Epílogo|@", ["PROLOGO", "I A MATTA", "II - A fuga", "Epílogo"]),
        ("1|@|2|@|3|@", ["1", "2", "3"]),
        ("@ CAPÍTULO II / A FUGA|@ CAPÍTULO III @", [None, "CAPÍTULO II / A FUGA", "CAPÍTULO III"]),
        ("CAPÍTULO II / A FUGA @", ["CAPÍTULO II / A FUGA"]),
        ("I|@ II|@|III|@", ["I", "II", "III"]),
        ("I|@|CONCLUSÃO|I|@|II|@", ["I", "CONCLUSÃO I", "CONCLUSÃO II"]),
    ],
)
def test_finds_chapters_as_printed(book, expected):
    assert chapters(book) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Disse-o no capítulo XIV. @",
        "Reinava D. Pedro II. @",
        "C|@",
        "17|@",
        "— NÃO!|@",
        "Parte do dia passou.|@",
    ],
)
def test_is_not_misled_by_mentions_signatures_or_page_numbers(text):
    assert set(chapters(f"CAPÍTULO I|@|{text}")) == {"CAPÍTULO I"}


def test_finds_parts_by_name_or_by_a_count_that_starts_again():
    assert places("PRIMEIRA PARTE|O Preço|I|@|SEGUNDA PARTE|I|@") == [
        ("PRIMEIRA PARTE O Preço", "I"),
        ("SEGUNDA PARTE", "I"),
    ]
    assert places("I|SIMEÃO|I|@|II|@|II|LUCINDA|I|@") == [
        ("I SIMEÃO", "I"),
        ("I SIMEÃO", "II"),
        ("II LUCINDA", "I"),
    ]


def test_a_table_of_contents_opens_no_chapter():
    book = "CAPÍTULO I\nCAPÍTULO II\nCAPÍTULO III\nCAPÍTULO I\nEra noite."
    assert [it.division for it in passages(book)] == [0, 0, 0, 1, 1]


def test_division_counts_from_zero_through_repeated_numbers():
    book = "CAPÍTULO V\nEra noite.\nCAPÍTULO V\nEra dia."
    assert [(it.division, it.is_heading) for it in passages(book)] == [
        (0, True),
        (0, False),
        (1, True),
        (1, False),
    ]


def test_a_numeral_that_is_no_heading_leaves_its_line_whole():
    assert len(list(passages("Assinava sempre assim. X Era o seu nome."))) == 1


@pytest.mark.parametrize(
    ("name", "parts", "count"),
    [
        ("a-escrava-isaura", 0, 22),
        ("as-vitimas-algozes", 3, 110),
        ("memorias-postumas-de-bras-cubas", 0, 162),
        ("o-cortico", 0, 22),
        ("ursula", 0, 22),
    ],
)
def test_outlines_the_five_novels(novel, name, parts, count):
    found = list(passages(novel(name)))
    assert len({it.part for it in found} - {None}) == parts
    assert len({it.division for it in found if it.chapter}) == count


def long_places(book):
    """The same in a book of real size, where # is some pages and ~ a stanza."""
    book = book.replace("#", "|".join(["Choveu toda a noite sobre a vila, e ninguém saiu à rua."] * 150))
    return places(book.replace("~", "Menina solteira|Que almeja casar,|Não caia em amar|A homem algum."))


@pytest.mark.parametrize("heading", ["{}", "CAPÍTULO {}"])
def test_a_songs_stanzas_are_no_chapters(heading):
    one, two, three, four, five = (heading.format(number) for number in range(1, 6))
    book = f"{one}|#|{two}|#|I|~|II|~|III|~|IV|~|@|#|{three}|@|#|{four}|#|{five}|#|I|~|II|~|@"
    assert long_places(book) == [(None, two), (None, three), (None, five)]


def test_a_count_inside_a_chapter_leaves_its_passages_in_that_chapter():
    assert chapters("I|@|II|@|@|@|I|@|II|@|III|@|IV|@|III|@") == ["I", *["II"] * 7, "III"]
    assert chapters("Capítulo i|I|@|II|@|CAPIULO II|I|@|II|@") == ["Capítulo i"] * 2 + ["CAPIULO II"] * 2


def test_a_collections_stories_are_parts_whether_or_not_they_have_chapters():
    contents = "ÍNDICE|CAPÍTULO I|CAPÍTULO II"
    book = f"A CARTA|{contents}|CAPÍTULO I|#|CAPÍTULO II|@|#|O RELÓGIO|@|# A FUGA DO MOLEIRO|@|#"
    book += "|Jupira|CAPÍTULO I|@|CAPÍTULO II|#|CAPÍTULO I|@|CAPÍTULO II|#"
    assert long_places(book) == [
        ("A CARTA", "CAPÍTULO II"),
        ("O RELÓGIO", None),
        ("A FUGA DO MOLEIRO", None),
        ("Jupira", "CAPÍTULO I"),
        (None, "CAPÍTULO I"),
    ]


@pytest.mark.parametrize(
    "book",
    [
        "Advertência|@|#|#|#|#|#|#|#",
        "I|#|II|@|#|#|#|V|#|VI|#",
        "AO LEITOR|#|@|II|#|III|#",
        "I|#|II|#|III|@" + "|#" * 12,
    ],
)
def test_a_heading_that_runs_on_over_missing_ones_gives_no_chapter(book):
    assert long_places(book) == [(None, None)]


def test_a_count_that_starts_again_under_a_title_is_a_new_part():
    assert places("PRIMEIRA PARTE|I|@|II|@|VISÃO DO BEM|I|@|II|@")[1:3] == [
        ("PRIMEIRA PARTE", "II"),
        ("VISÃO DO BEM", "I"),
    ]
