"""Verdicts, double grading, comments and the queue. None of it needs a model."""

import itertools
import json
import random

import pytest
from typer.testing import CliRunner

from entrelinhas.cli import app
from entrelinhas.errors import InputError, UsageError
from tests.essays.school import write_essays
from tests.support import rows, value

TEXT = "O lixo cresce nas cidades. O lixo polui os rios."
FINAL = "SELECT c1, c2, c3, c4, c5, total, annulled, verdict FROM final_grades WHERE essay_id = 1"


def load(workspace, folder, count=2, prompt="O lixo no Brasil", text=TEXT):
    names = ["Rita Lopes", "Ivo Reis", *(f"Estudante {number}" for number in range(count))]
    records = [{"id": at, "essay": f"{text} Fim {at}.", "student": names[at]} for at in range(count)]
    workspace.ingest_essays(write_essays(folder / "turma.jsonl", records), prompt=prompt)


@pytest.fixture
def loaded(workspace, tmp_path):
    load(workspace, tmp_path)
    return workspace


def test_a_verdict_sets_the_marks_until_she_gives_another_grade(loaded):
    loaded.mark(1, [160] * 5, "Ana", off_topic=True)
    assert rows(loaded, FINAL) == [(0, 0, 0, 0, 0, 0, "off_topic", "off_topic")]
    loaded.mark(1, [160, 160, 120, 160, 0], "Ana", verdict="tangent")
    assert rows(loaded, FINAL) == [(160, 40, 40, 160, 0, 400, None, "tangent")]
    loaded.mark(1, None, "Ana", verdict="plagiarism")
    assert rows(loaded, FINAL) == [(0, 0, 0, 0, 0, 0, "plagiarism", "plagiarism")]
    loaded.mark(1, [160] * 5, "ANA")
    assert rows(loaded, FINAL) == [(*[160] * 5, 800, None, None)]
    given = rows(loaded, "SELECT grader, total, off_topic FROM human_grades ORDER BY human_grade_id")
    assert given == [("Ana", 0, True), ("Ana", 400, False), ("Ana", 0, None), ("Ana", 800, False)]
    for grades, options in [
        (600, {"verdict": "tangent"}),
        (None, {}),
        (0, {"verdict": "signed", "off_topic": True}),
        (0, {"verdict": "feia"}),
    ]:
        with pytest.raises(InputError):
            loaded.mark(1, grades, "Ana", **options)


def by_ineps_rule(grades):
    """The grades that count, of those given in turn."""

    def agree(a, b):
        gaps = [x - y for x, y in zip(a, b, strict=True)]
        return abs(sum(gaps)) <= 100 and max(map(abs, gaps)) <= 80 and any(a) == any(b)

    if len(grades) > 1 and agree(*grades[:2]):
        return grades[:2]
    if len(grades) < 3:
        return []
    third = grades[2]
    near, far = sorted(grades[:2], key=lambda each: abs(sum(each) - sum(third)))
    is_nearer = abs(sum(near) - sum(third)) < abs(sum(far) - sum(third))
    return [near, third] if is_nearer and agree(near, third) else [third]


def test_double_grading_follows_ineps_rule(workspace, tmp_path):
    load(workspace, tmp_path, count=60)
    workspace.double_grade(1)
    chance, expected, outcomes = random.Random(1), [], set()
    for essay_id in range(1, 61):
        levels = chance.choice([(80, 120, 160), (40, 120, 200), (0, 0, 0, 0, 0, 40)])
        grades = [chance.choices(levels, k=5) for _ in range(chance.choice([1, 2, 3, 3, 3, 4]))]
        workspace.mark(essay_id, 1000, "A")
        for grader, marks in zip("ABCD", grades, strict=False):
            workspace.mark(essay_id, marks, grader)
        counted = by_ineps_rule(grades)
        means = [sum(marks) // len(counted) for marks in zip(*counted, strict=True)]
        awaits = None if counted else ["second_grade", "third_grade"][len(grades) - 1]
        expected.append((*(means or [None] * 5), sum(means) if means else None, awaits))
        outcomes.add((awaits, tuple(map(grades.index, counted))))
    shown = "SELECT c1, c2, c3, c4, c5, total, review_reasons FROM standings ORDER BY essay_id"
    assert workspace.session().connection.execute(shown).fetchall() == expected
    assert {(None, turns) for turns in [*itertools.combinations(range(3), 2), (2,)]} < outcomes
    assert ("third_grade", ()) in outcomes


def test_each_grader_has_her_own_queue_in_double_grading(loaded):
    def waiting(grader):
        return loaded.queue(1, grader=grader).essay_id.tolist()

    loaded.mark(1, [120] * 5, "Ana")
    assert waiting("Bia") == [2]
    assert loaded.double_grade("o lixo no brasil").awaits.tolist() == ["second_grade", "first_grade"]
    assert (waiting("ana"), waiting("Bia")) == ([2], [1, 2])
    loaded.mark(1, None, "Bia", verdict="off_topic")
    assert (waiting("Bia"), waiting("Caio")) == ([2], [1, 2])
    loaded.mark(1, None, "Caio", verdict="off_topic")
    assert rows(loaded, "SELECT total, annulled, grader FROM final_grades") == [(0, "off_topic", "Bia, Caio")]
    loaded.mark(2, 500, "Ana")
    loaded.mark(2, [120] * 5, "Bia")
    assert rows(loaded, "SELECT c1, total FROM final_grades WHERE essay_id = 2") == [(None, 550)]
    assert waiting("Davi") == []
    loaded.double_grade(1, off=True)
    assert rows(loaded, "SELECT grader FROM final_grades ORDER BY essay_id") == [("Caio",), ("Bia",)]


def test_a_grade_given_under_another_theme_goes_back_to_review(loaded, tmp_path):
    def retheme(title):
        loaded.essays_edit(value(loaded, "SELECT essay_id FROM essays WHERE source_key = '0'"), prompt=title)
        return rows(loaded, "SELECT total, to_review FROM final_grades")

    loaded.mark(1, [120] * 5, "Ana")
    loaded.comments_add(1, "Boa tese.", "cresce nas cidades")
    assert retheme("A água no Brasil") == [(600, "theme_changed")]
    assert loaded.queue().total.notna().sum() == 1
    assert retheme("O LIXO no Brasil") == [(600, None)]
    assert retheme("As vacinas") == [(600, "theme_changed")]
    assert rows(loaded, "SELECT passage, text FROM essay_comments") == [("cresce nas cidades", "Boa tese.")]
    loaded.mark(value(loaded, "SELECT essay_id FROM final_grades"), [120] * 5, "Bia")
    assert rows(loaded, "SELECT to_review FROM final_grades") == [(None,)]


def test_comments_follow_their_passages_into_a_corrected_text(loaded):
    loaded.comments_add(1, "Repetição.", "O lixo", start=27)
    loaded.comments_add(1, "Quais?", "os rios")
    loaded.comments_add(1, "Vago.", "cidades")
    loaded.comments_add(1, "Bom texto.\r\nContinue.")
    loaded.marks_add(1, "polui", "spelling")
    loaded.essays_edit(1, text=f"Hoje: {TEXT.replace('cidades', 'vilas')} Fim 0.")
    essay_id = value(loaded, "SELECT max(essay_id) FROM essays")
    assert loaded.comments_list(essay_id).fillna({"passage": ""})[["passage", "text"]].values.tolist() == [
        ["", "Repetição."], ["", "Vago."], ["", "Bom texto.\nContinue."], ["os rios", "Quais?"],
    ]  # fmt: skip
    assert rows(loaded, "SELECT passage FROM essay_marks") == [("polui",)]


def test_kept_comments_are_her_own_and_name_no_student(loaded, tmp_path):
    for _ in range(2):
        loaded.comments_add(1, "Falta o agente.", author="Ana", save=True)
    loaded.comments_save("Releia em voz alta.")
    assert len(loaded.comments_list(1)) == 1
    assert loaded.comments_saved("ana").text.tolist() == ["Falta o agente.", "Releia em voz alta."]
    assert loaded.comments_saved("Bia").text.tolist() == ["Releia em voz alta."]
    for text, options in [
        ("Muito bem, Rita!", {"save": True}),
        (" ", {}),
        ("a" * 3001, {}),
        ("?", {"passage": "O lixo"}),
    ]:
        with pytest.raises(UsageError):
            loaded.comments_add(1, text, **options)
    loaded.comments_add(1, "Muito bem, Rita!")
    loaded.export_table("essay_comments", tmp_path / "comments.csv", pseudonyms=True)
    assert "Rita" not in (tmp_path / "comments.csv").read_text(encoding="utf-8")
    loaded.comments_forget(1)
    assert loaded.comments_remove(1).text.tolist() == ["Muito bem, Rita!"]
    loaded.remove("student", "Rita Lopes")
    assert rows(loaded, "SELECT text FROM comment UNION ALL SELECT text FROM saved_comment") == [
        ("Releia em voz alta.",)
    ]


def test_the_commands_reach_the_same_operations(loaded):
    def run(*words):
        place = ["--home", str(loaded.settings.home), "--database-url", loaded.settings.database_url]
        result = CliRunner().invoke(app, [*words, *place, "--format", "json"])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    assert run("mark", "1", "--verdict", "signed", "--grader", "Ana")[0]["annulled"] == "signed"
    assert run("mark", "1", *["160"] * 5, "--off-topic", "--grader", "Ana")[0]["total"] == 0
    assert [each["student"] for each in run("queue", "--assignment", "1")] == ["Ivo Reis"]
    assert run("double-grade", "1")[0]["awaits"] == "second_grade"
    assert run("comments", "add", "1", "Quais?", "--passage", "os rios", "--save")[0]["start_offset"] == 40
    assert run("comments", "saved")[0]["text"] == "Quais?"
    assert run("rewrites", "list") == run("templates") == []
