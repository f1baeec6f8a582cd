from tests.essays.school import SUBJECTS, compose, write_essays
from tests.support import rows

LEVELS = "SELECT array_agg(level ORDER BY competence) FROM essay_reasons GROUP BY essay_id ORDER BY essay_id"


def grade_blocks(workspace, path, count):
    essays = [compose(SUBJECTS[0], seed)[0] for seed in range(count)]
    records = [{"essay": each.text.replace("\n", " "), "prompt": each.prompt_title} for each in essays]
    return workspace.grade(write_essays(path, records))


def test_each_competence_has_a_reason_beside_its_current_level(graded):
    graded.calibrate()
    assert [levels for (levels,) in rows(graded, LEVELS)] == graded.scores()[
        ["c1", "c2", "c3", "c4", "c5"]
    ].values.tolist()
    explained = graded.explain(1, "en")
    reasons = explained[explained.section == "Reasons"].finding
    assert (len(reasons), reasons.str.contains("Next step: ").all()) == (5, True)
    assert explained.section.unique()[1] == "Reasons"


def test_a_ceiling_holds_through_a_lenient_calibration(graded, tmp_path):
    graded.sql(
        "UPDATE human_grade SET (c1, c2, c3, c4, c5, total) = (200, 200, 200, 200, 200, 1000)", write=True
    )
    graded.sql(
        "UPDATE score SET evidence = jsonb_set(evidence, '{ceilings,4}', '0') WHERE essay_id = 1", write=True
    )
    block = grade_blocks(graded, tmp_path / "block.jsonl", 1)
    assert "single_block" in block.review_reasons[0]
    graded.calibrate()
    scores = graded.scores().set_index("essay_id")
    assert (scores.c4[block.essay_id[0]], scores.c5[1]) == (80, 0)
    assert scores.c5[2] >= 160
    assert "This caps Competence IV at 80." in " ".join(graded.explain(block.essay_id[0], "en").finding)


def test_a_file_that_lost_its_line_breaks_is_said_to_and_caps_nobody(school, tmp_path):
    scores = grade_blocks(school, tmp_path / "export.jsonl", 6)
    assert scores.review_reasons.str.contains("lost_line_breaks").all()
    assert not scores.review_reasons.str.contains("single_block").any()
    assert scores.c4.max() > 80
