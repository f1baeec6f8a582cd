"""Both jobs with real pretrained models."""

import pytest

from benchmarks.books.thesis import TABLE_11, table_12_found
from entrelinhas.analysis.encoder.checkpoint import MULTILINGUAL_BERT
from tests.support import DATA, Shell, needs_data, rows, write

pytestmark = pytest.mark.pretrained


def test_the_demo_runs_both_jobs_and_leaves_the_users_database_alone(workspace):
    shell = Shell(workspace)
    del shell.environment["ENTRELINHAS_BOOK_ENCODER"]
    shell.environment["COLUMNS"] = "80"
    result = shell("demo")
    assert result.returncode == 0, result.stderr
    assert all(
        part in result.stdout for part in ("embaralhada", "MOTIVOS", "DESVIOS", "VERB[past]", "undergoes")
    )
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert "No room" not in result.stderr
    assert result.stderr.endswith(" serve\n")
    assert workspace.status().done.sum() == 0


@needs_data
def test_the_thesis_pattern_comes_out_of_its_novel(workspace):
    workspace.models_use("book-encoder", MULTILINGUAL_BERT)
    families = workspace.mine(DATA / "books/five/as-vitimas-algozes.txt", "escravidao", all_uses=True)
    counted = (
        "SELECT CASE WHEN in_compound THEN '-' ELSE word_group END, count(*) FROM occurrences GROUP BY 1"
    )
    assert dict(rows(workspace, counted)) == {
        "senhor": 657, "escravo": 631, "crioulo": 226, "negro": 187, "branco": 21, "criado": 16, "-": 45,
    }  # fmt: skip
    assert table_12_found(workspace) >= 14
    ((pattern_id,),) = rows(
        workspace,
        """SELECT DISTINCT pattern_id FROM windows w
        LEFT JOIN (pattern_members JOIN patterns USING (pattern_id)) USING (occurrence_id, size)
        WHERE w.text = ANY(%s)""",
        [TABLE_11],
    )
    family = families.set_index("pattern_id").loc[pattern_id]
    assert family["rank"] <= 5
    assert "negro" in family.template
    assert family.template.endswith(" VERB[past]")


def test_a_graded_essay_comes_back_with_its_errors_marked(workspace, tmp_path):
    text = (
        "Cuidar da água é obrigassão de todos, porque sem ela não existe vida nem produção de alimentos. "
        "Os jovens das grandes cidades não conhece os rios que passam por baixo das ruas onde moram."
    )
    workspace.grade(write(tmp_path / "Rita.txt", text), prompt="O uso da água no Brasil")
    assert rows(workspace, "SELECT kind, passage, suggestion FROM essay_marks ORDER BY start_offset") == [
        ("spelling", "obrigassão", "obrigação"),
        ("verbal_agreement", "conhece", "conhecem"),
    ]
