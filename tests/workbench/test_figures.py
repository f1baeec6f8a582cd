"""What the figures declare, against what DuckDB's parser finds in them."""

import re
from graphlib import TopologicalSorter

import duckdb
import pytest
from scipy import stats

from entrelinhas.queries.figures import EXTRACTS, FIGURES, FOLDER, SUBJECTS, add_functions, declared
from entrelinhas.queries.table_names import table_names


@pytest.fixture
def duck():
    with duckdb.connect() as connection:
        yield connection


def names_in(folder, subject):
    return set(re.findall(r"(?m)^-- name: (\w+)", (folder / f"{subject}.sql").read_text(encoding="utf-8")))


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_figure_declares_the_tables_that_it_reads_and_no_others(duck, subject):
    for name in names_in(FOLDER, subject):
        query = FIGURES[subject][name]
        assert {*declared(query, "needs"), *declared(query, "given")} == table_names(duck, query), name
        for given in declared(query, "given"):
            assert given not in FIGURES[subject]
            assert given not in EXTRACTS[subject]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_every_need_can_be_met_and_every_extract_is_needed(subject):
    figures, extracts = names_in(FOLDER, subject), names_in(FOLDER.with_name("extracts"), subject)
    needs = {name: declared(FIGURES[subject][name], "needs") for name in figures}
    assert set(TopologicalSorter(needs).static_order()) - figures == extracts


@pytest.mark.parametrize(
    ("query", "tables"),
    [
        ('FROM essays JOIN "Essay_Scores" USING (essay_id)', {"essays", "essay_scores"}),
        ("SELECT words, b.title FROM books b WHERE 'essays' IN (FROM topics)", {"books", "topics"}),
        ("WITH words AS (FROM books) FROM words", {"books"}),
        ("WITH words AS (FROM words LIMIT 1) FROM words", {"words"}),
        ("WITH words AS (SELECT 1) FROM main.words", {"words"}),
        ("FROM (WITH words AS (SELECT 1) FROM words), words", {"words"}),
        ("WITH RECURSIVE words AS (FROM books UNION FROM words) FROM words", {"books"}),
        ("SUMMARIZE books", {"books"}),
        ("DESCRIBE books", {"books"}),
    ],
)
def test_only_what_a_query_reads_counts_as_its_table(duck, query, tables):
    assert table_names(duck, query) == tables


@pytest.mark.parametrize("query", ["PIVOT books ON year", "FROM query_table('Books')"])
def test_a_table_is_found_where_the_syntax_tree_does_not_show_it(duck, query):
    assert "books" in table_names(duck, query)


def test_a_margin_is_students_interval_from_three_values_on(duck):
    add_functions(duck)
    found = dict(duck.sql("SELECT n, margin(x) FROM range(40) a (n), range(n) b (x) GROUP BY n").fetchall())
    assert (found.pop(1), found.pop(2)) == (None, None)
    exact = {n: stats.t.ppf(0.975, n - 1) * stats.sem(range(n)) for n in range(3, 40)}
    assert found == pytest.approx(exact, rel=1e-9)
