"""Joins of the public views do little work, with statistics or without. It is counted in rows, not time."""

import pytest

import entrelinhas
from benchmarks import joins
from benchmarks.joins_generated import read_relations, sensible_joins
from entrelinhas.schema.connection import scalar
from entrelinhas.schema.database import Database
from entrelinhas.schema.statistics import refresh_statistics
from tests.support import DATA, needs_data

SENTENCES_OF_PATTERNS = """
    select template, s.text from patterns join pattern_members using (pattern_id)
    join occurrences o using (occurrence_id) join sentences s on s.sentence_id = o.sentence_id
    where unit = 'window' and size = 3
"""
EVERYDAY = {
    "sentences of patterns": SENTENCES_OF_PATTERNS,
    "windows of patterns": """
        SELECT template, text FROM patterns JOIN pattern_members USING (pattern_id)
        JOIN windows USING (occurrence_id, size, topic) WHERE topic = 'escravidao' AND size = 5
    """,
    "patterns by book": """
        SELECT title, template, count(*) FROM patterns JOIN pattern_members USING (pattern_id)
        JOIN occurrences USING (occurrence_id, topic) JOIN books USING (book_id) GROUP BY 1, 2
    """,
    "tags of members": """
        SELECT template, pos FROM patterns JOIN pattern_members USING (pattern_id)
        JOIN occurrences USING (occurrence_id) JOIN words USING (sentence_id, position)
        WHERE word_group = 'escravo' AND unit = 'window'
    """,
    "neighbours": """
        SELECT a.text, b.text, o.form FROM windows a JOIN similarities USING (window_id)
        JOIN windows b ON b.window_id = other_window_id
        JOIN occurrences o ON o.occurrence_id = b.occurrence_id
        WHERE a.size = 3 AND a.text = (SELECT example FROM patterns WHERE size = 3 AND rank = 1)
    """,
    "slots of the first patterns": """
        SELECT template, word FROM patterns JOIN pattern_slots USING (pattern_id) WHERE size = 3 AND rank <= 3
    """,
}
# The scans that it takes to count a view's rows.
SCANS = {
    1: (
        "occurrences", "all_occurrences", "pattern_members", "all_pattern_members", "pattern_labels",
        "spaces", "graphs", "minings", "book_facets", "word_embeddings",
    ),
    2: ("patterns", "all_patterns", "windows", "embeddings", "similarities", "words", "quotations", "senses"),
}  # fmt: skip


@pytest.fixture(scope="module")
def novel_url(databases, tiny_bert, tmp_path_factory):
    url = databases.create()
    with entrelinhas.open(tmp_path_factory.mktemp("novel"), url, book_encoder=str(tiny_bert)) as workspace:
        workspace.mine(DATA / "books/five/as-vitimas-algozes.txt", "escravidao")
    yield url
    databases.drop(url)


@pytest.fixture(params=["no statistics", "statistics"])
def novel(request, open_workspace, novel_url):
    with Database(open_workspace(copy_of=novel_url).settings).connect() as connection:
        refresh_statistics(connection)
        # Only keeps a bad plan from hanging the run.
        connection.execute("SET statement_timeout = '60s'")
        with connection.transaction():
            if request.param == "no statistics":
                connection.execute(joins.SQL["forget_statistics"])
            yield connection


def nodes(plan):
    yield plan
    for child in plan.get("Plans", []):
        yield from nodes(child)


def explain(connection, query):
    return connection.execute(f"EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) {query}").fetchone()[0][0]["Plan"]


def scans(plan):
    return sum("Relation Name" in node or "Function Name" in node for node in nodes(plan))


def most_rows(plan):
    """The rows that the busiest step gave or threw away, over all its runs."""
    counts = ("Actual Rows", "Rows Removed by Filter", "Rows Removed by Join Filter")
    return max(
        node["Actual Loops"] * max(1, sum(node.get(each, 0) for each in counts)) for node in nodes(plan)
    )


def test_the_views_are_shallow(mined):
    with Database(mined.settings).connect() as connection:
        expected = {view: count for count, views in SCANS.items() for view in views}
        assert {
            view: scans(explain(connection, f"SELECT count(*) FROM {view}")) for view in expected
        } == expected
        assert scans(explain(connection, SENTENCES_OF_PATTERNS)) == 5


@needs_data
def test_the_sentences_of_patterns_are_read_once(novel):
    plan = explain(novel, SENTENCES_OF_PATTERNS)
    members = scalar(novel, "SELECT sum(support) FROM patterns WHERE size = 3")
    assert plan["Actual Rows"] == members > 100
    assert most_rows(plan) <= scalar(novel, "SELECT count(*) FROM sentence")


@needs_data
def test_everyday_joins_do_no_more_than_read_the_largest_table(novel):
    plans = {name: explain(novel, query) for name, query in EVERYDAY.items()}
    words = scalar(novel, "SELECT count(*) FROM word")
    assert all(plan["Actual Rows"] for plan in plans.values())
    assert {name: most_rows(plan) for name, plan in plans.items() if most_rows(plan) > words} == {}


@needs_data
def test_no_join_of_two_relations_multiplies_them(novel):
    pairs = [join for join in sensible_joins(read_relations(novel)) if len(join.relations) == 2]
    largest = scalar(novel, "SELECT count(*) FROM similarities")
    assert len(pairs) > 50
    for join in pairs:
        for query in join.queries()[1:]:
            plan = explain(novel, query)
            assert most_rows(plan) <= 2 * max(largest, plan["Actual Rows"]), query
