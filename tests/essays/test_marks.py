import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.essays.graded import GradedEssay
from entrelinhas.queries.essays.marks import StoredMark
from entrelinhas.reports.essays.sheet import sheet
from tests.essays.school import SUBJECTS, ListedCorrector, compose, write_essays
from tests.support import rows, value

ESSAY = compose(SUBJECTS[0], 1)[0]
TEXT = f"{ESSAY.text}\nPorém vacinar é 💉 obrigassão de todos, e os jovens, sabem disso. Os jovens sabe."
MARKS = "SELECT kind, passage, suggestion FROM essay_marks ORDER BY start_offset"
COMMA, SPELLING, SURPLUS = (
    ("missing_comma", "", ","),
    ("spelling", "obrigassão", "obrigação"),
    ("surplus_comma", ", ", " "),
)


def load(school, tmp_path, text=TEXT, prompt=ESSAY.prompt_title):
    return school.grade(write_essays(tmp_path / "one.jsonl", [{"id": "a", "essay": text, "prompt": prompt}]))


@pytest.fixture
def marked(school, tmp_path):
    load(school, tmp_path)
    return school


def id_of(workspace, kind):
    return (
        workspace.marks_list(value(workspace, "SELECT essay_id FROM essays")).set_index("kind").mark_id[kind]
    )


def test_grading_stores_each_mark_with_its_span_and_both_explanations(marked):
    assert rows(marked, MARKS) == [COMMA, SPELLING, SURPLUS]
    stored = """SELECT start_offset, end_offset, explanation, explanation_en
        FROM essay_marks WHERE kind = 'spelling'"""
    at = TEXT.index("obrigassão")
    assert rows(marked, stored) == [(at, at + 10, "Ortografia", "Spelling")]


def test_explain_names_each_error_and_no_least_fluent_sentence(marked):
    explained = marked.explain(1, "en")
    errors = explained[explained.section == "Errors"]
    assert errors.finding.tolist() == [
        "1. Missing comma: Porém → Porém,",
        "2. Spelling: obrigassão → obrigação — Spelling",
        "3. Surplus comma: jovens, → jovens",
    ]
    assert "é 💉 [obrigassão] de todos" in errors.passage.iloc[1]
    assert "Measurements" not in set(explained.section)


def test_a_teachers_changes_survive_regrading_even_where_the_new_span_differs(marked, monkeypatch):
    marked.marks_dismiss(id_of(marked, "spelling"))
    marked.marks_add(1, "sabe", "verbal_agreement", "sabem", "O sujeito está no plural.")
    hers = [COMMA, SURPLUS, ("verbal_agreement", "sabe", "sabem")]
    assert rows(marked, MARKS) == hers
    wider = ("obrigassão de", *ListedCorrector.SLIPS[0][1:])
    monkeypatch.setattr(ListedCorrector, "SLIPS", (wider, *ListedCorrector.SLIPS[1:]))
    marked.models_use("grader", "shipped", "int7")
    marked.work()
    assert rows(marked, MARKS) == hers
    marked.marks_restore(marked.marks_list(1, dismissed=True).mark_id[0])
    assert rows(marked, MARKS)[1] == ("spelling", "obrigassão de", "obrigação")


def test_they_survive_a_corrected_prompt_and_not_a_new_text(marked, tmp_path):
    marked.marks_dismiss(id_of(marked, "spelling"))
    marked.marks_add(1, "sabem disso", note="Disso o quê?")
    hers = rows(marked, MARKS)
    assert load(marked, tmp_path, prompt=f"{ESSAY.prompt_title} hoje").essay_id[0] == 2
    assert rows(marked, MARKS) == hers
    load(marked, tmp_path, f"Hoje. {TEXT}", f"{ESSAY.prompt_title} hoje")
    assert rows(marked, MARKS) == [COMMA, SPELLING, SURPLUS]


def test_her_mark_stands_in_for_the_models_of_the_same_span_only(marked):
    marked.marks_add(1, "obrigassão", "confused_word", "dever")
    marked.marks_add(1, "os jovens, sabem disso", note="Vago.")
    assert [kind for kind, *_ in rows(marked, MARKS)] == [
        "missing_comma",
        "confused_word",
        "other",
        "surplus_comma",
    ]
    marked.marks_dismiss(id_of(marked, "confused_word"))
    assert SPELLING in rows(marked, MARKS)
    assert marked.marks_list(1, dismissed=True).empty


def test_a_comma_is_marked_by_the_word_before_it(marked):
    added = marked.marks_add(1, "vacinar", "missing_comma").query("source == 'teacher'").iloc[0]
    assert (added.start_offset, added.end_offset, added.suggestion) == (TEXT.index(" é 💉"),) * 2 + (",",)
    added = marked.marks_add(1, "de todos,", "surplus_comma").query("source == 'teacher'").iloc[1]
    assert (added.start_offset, added.passage, added.suggestion) == (TEXT.index(", e os"), ",", "")


def test_a_comma_that_is_there_cannot_be_missing_nor_an_absent_one_surplus(marked):
    with pytest.raises(UsageError, match="already"):
        marked.marks_add(1, "de todos", "missing_comma")
    with pytest.raises(UsageError, match="exactly one comma"):
        marked.marks_add(1, "vacinar", "surplus_comma")


def test_a_selection_grows_to_whole_words(marked):
    assert "vacinar" in marked.marks_add(1, "acina", start=TEXT.index("acinar")).passage.tolist()


def test_a_passage_that_is_absent_or_ambiguous_is_refused(marked):
    with pytest.raises(InputError, match="was not found"):
        marked.marks_add(1, "obriga")
    with pytest.raises(UsageError, match=f"occurs 2 times.*{TEXT.rindex('jovens')}"):
        marked.marks_add(1, "jovens")
    with pytest.raises(InputError, match="was not found"):
        marked.marks_add(1, "jovens", start=0)
    with pytest.raises(InputError, match="no mark 99"):
        marked.marks_dismiss(99)
    assert rows(marked, MARKS) == [COMMA, SPELLING, SURPLUS]


def test_removing_an_essay_removes_its_marks(marked):
    marked.marks_add(1, "sabe")
    marked.remove("essay", 1)
    assert value(marked, "SELECT count(*) FROM mark") == 0


@given(st.text("ab ,\n", min_size=1, max_size=30), st.data())
def test_a_sheet_keeps_the_whole_text_and_numbers_each_error_once(text, data):
    text = f"a{text.replace(chr(10), 'b' + chr(10) + 'a')}b"
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    spans = sorted(data.draw(st.lists(span, max_size=5)))
    marks = [StoredMark(number, *span, "other", None, None, None, None) for number, span in enumerate(spans)]
    pieces = [
        piece for each in sheet(GradedEssay(text, None, None, marks), "pt").paragraphs for piece in each
    ]
    assert "".join(piece.text for piece in pieces) == text
    assert all(text.startswith(piece.text, piece.start) for piece in pieces)
    assert sorted(error.number for piece in pieces for error in piece.closes) == [*range(1, len(spans) + 1)]
