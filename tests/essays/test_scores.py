import subprocess
import sys

import pytest

from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.errors import InputError
from tests.analysis.essays.samples import ESSAY, PARAGRAPHS, SUPPORT, THEME
from tests.essays.school import SUBJECTS, compose, write_essays
from tests.support import rows, value


def grade_texts(school, tmp_path, texts, prompt=THEME):
    records = [{"id": key, "essay": text} for key, text in texts.items()]
    prompts = write_essays(
        tmp_path / "themes.jsonl", [{"id": 1, "title": prompt, "supporting_text": SUPPORT}]
    )
    return school.grade(write_essays(tmp_path / "texts.jsonl", records), prompts).set_index("source_key")


def test_grades_are_on_the_exams_levels_and_follow_the_training_marks(graded):
    scores = graded.scores()
    levels = scores[list(COMPETENCES)]
    assert set(levels.to_numpy().flat) <= set(range(0, 201, 40))
    assert (levels.sum(axis=1) == scores.total).all()
    assert (scores.total.between(scores.total_low, scores.total_high)).all()
    assert scores.total.corr(scores.final_total) > 0.8


@pytest.mark.parametrize("fastest", ["int8", "int7", "float"])
def test_the_grader_runs_at_the_fastest_precision(school, monkeypatch, fastest):
    monkeypatch.setattr("entrelinhas.analysis.encoder.precision.fastest_precision", lambda *_: fastest)
    assert school.models_use("grader", "shipped").precision.tolist() == [fastest]


def test_the_grader_changes_precision_only_when_the_workspace_does(graded):
    before = graded.scores().set_index("essay_id")
    listed = graded.models_use("grader", "shipped", "int7")
    assert listed[["precision", "state"]].values.tolist() == [["float", "idle"], ["int7", "active"]]
    graded.work()
    after = graded.scores().set_index("essay_id").loc[before.index]
    assert graded.models().equals(listed)
    assert not after.perplexity.equals(before.perplexity)
    assert (after.total - before.total).abs().max() <= 40


def test_an_essay_alone_gets_what_it_gets_among_others(graded, tmp_path):
    essay, _ = compose(SUBJECTS[1], 103)
    graded.grade(
        write_essays(tmp_path / "one.jsonl", [{"essay": essay.text}]), None, essay.prompt_title, "alone"
    )
    query = "SELECT estimates, relevance, evidence FROM score JOIN essay USING (essay_id) WHERE text = %s"
    among_others, alone = rows(graded, query, [essay.text])
    assert alone == among_others


def test_an_annulled_essay_has_zeros_a_reason_and_its_evidence(school, tmp_path):
    scores = grade_texts(school, tmp_path, {"blank": "", "word": "Oi", "copy": SUPPORT})
    assert scores.annulled.to_dict() == {"blank": "blank", "word": "too_short", "copy": "copied"}
    assert not scores[[*COMPETENCES, "total", "total_low", "total_high"]].to_numpy().any()
    assert scores.needs_review.all()
    assert value(school, "SELECT passages FROM essay_findings WHERE rule = 'copied'") == [SUPPORT.rstrip(".")]
    assert [len(school.explain(essay_id)) > 1 for essay_id in scores.essay_id] == [True] * 3


def test_the_longest_essay_allowed_is_graded_and_sent_for_review(school, tmp_path):
    text = "\n".join(compose(SUBJECTS[0], seed)[0].text for seed in range(60))[:50_000]
    grade_texts(school, tmp_path, {"long": text}, f"Sobre {SUBJECTS[0]}")
    assert "too_long" in school.scores(review=True).review_reasons[0]


@pytest.mark.parametrize(
    ("language", "estimate", "agent"),
    [("pt", "Estimativa", "Agente: elemento encontrado"), ("en", "Estimate", "Agent: found")],
)
def test_explain_points_at_the_text(school, tmp_path, language, estimate, agent):
    copied = SUPPORT.split(". ")[1]
    essay_id = grade_texts(school, tmp_path, {"a": f"{copied}. {ESSAY.text}"}).essay_id["a"]
    lines = school.explain(essay_id, language, technical=True)
    passages = dict(zip(lines.finding, lines.passage, strict=True))
    assert lines.finding[0].startswith(estimate)
    assert passages[agent] == "Ministério da Agricultura"
    assert lines.finding.str.match(r"(Paragraph|Parágrafo) \d").sum() == len(PARAGRAPHS)
    assert lines.passage.str.contains("além disso (2×)", regex=False).any()
    assert lines[lines.section.isin(["Cópia", "Copying"])].passage.item().startswith("As perdas começam")
    assert (
        not school.explain(essay_id, language)
        .finding.str.contains("Perplexi|Probabili|Par.gra[pf]h?o? \\d")
        .any()
    )


def test_explain_says_why_it_cannot(school, tmp_path):
    school.ingest_essays(write_essays(tmp_path / "one.jsonl", [{"essay": ESSAY.text}]), prompt=THEME)
    with pytest.raises(InputError, match="Run `entrelinhas work`"):
        school.explain(1)
    with pytest.raises(InputError, match="no essay 99999999999"):
        school.explain(99999999999)


def test_copies_are_reported_apart_from_a_memorised_opening(school, tmp_path):
    own = [compose(subject, 0)[0].text for subject in SUBJECTS[:7]]
    texts = {str(at): f"{PARAGRAPHS[0]} {PARAGRAPHS[1]}\n{text}" for at, text in enumerate(own[:6])}
    texts |= {"source": f"{PARAGRAPHS[2]}\n{own[6]}", "copier": f"{own[6]}\n{PARAGRAPHS[3]}"}
    grade_texts(school, tmp_path, texts)
    assert school.copies()[["source_key", "other_source_key"]].to_numpy().tolist() == [["source", "copier"]]
    elsewhere = write_essays(tmp_path / "other.jsonl", [{"id": "outsider", "essay": own[6]}])
    school.grade(elsewhere, tmp_path / "themes.jsonl", collection="other")
    everywhere = school.copies()
    involved = everywhere[everywhere.other_source_key == "outsider"].reset_index(drop=True)
    assert (len(everywhere), len(involved)) == (3, 2)
    assert school.copies("other").equals(involved)
    school.rewrites_unlink(1)  # The stored pairs are now stale.
    assert school.copies("other").equals(involved)


def test_commands_without_a_model_load_no_heavy_library(graded, shell):
    commands = (
        "scores",
        "explain 1",
        "copies",
        "mark 1 600 --grader Bia",
        "disagreements",
        "calibrate",
        "evaluate",
    )
    script = (
        "import sys\nfrom entrelinhas.cli import app\n"
        f"for command in {(*commands, 'train grader', 'train off-topic --top-layers 1')}:\n"
        "    assert not app(command.split(), standalone_mode=False), command\n"
        "assert not {'torch', 'transformers', 'spacy', 'sklearn', 'scipy', 'pandas'} & set(sys.modules)"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], env=shell.environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_a_large_workspace_stores_its_copies_and_never_shows_stale_ones(workspace, tmp_path):
    workspace.ingest_essays(
        write_essays(tmp_path / "one.jsonl", [{"essay": "Oi"}]), prompt="O lixo no Brasil"
    )
    for statement in (
        """INSERT INTO essay (essay_file_id, source_key, prompt_id, text, sha256)
        SELECT 1, n, 1, '', n FROM generate_series(1, 5001) n""",
        "UPDATE essay SET is_pending = false",
        """INSERT INTO wording SELECT essay_id, ARRAY(
            SELECT 10 * greatest(essay_id, 3) + n FROM generate_series(0, 9) n) FROM essay""",
    ):
        workspace.sql(statement, write=True)
    pairs = "SELECT essay_id, other_essay_id FROM essay_copies ORDER BY 1, 2"
    assert rows(workspace, pairs) == [(1, 2), (1, 3), (2, 3)]
    assert workspace.work().stage.tolist() == ["copies"]
    assert rows(workspace, pairs) == rows(workspace, pairs.replace("essay_copies", "copy_pair")) != []
    workspace.remove("essay", 2)
    assert rows(workspace, pairs) == [(1, 3)]
