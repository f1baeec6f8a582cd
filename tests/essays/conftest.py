import pytest

from tests.essays.school import save_tiny_grader, use_tiny_grader, write_class


@pytest.fixture(scope="session")
def tiny_grader(tmp_path_factory, tiny_bert):
    return save_tiny_grader(tmp_path_factory.mktemp("tiny-grader"), tiny_bert)


@pytest.fixture
def school(workspace, tiny_grader, monkeypatch):
    """An empty workspace whose shipped grader is the tiny one."""
    use_tiny_grader(tiny_grader, monkeypatch.setattr)
    return workspace


@pytest.fixture
def graded(school, tmp_path):
    """Forty scored essays on four prompts, marked by a teacher one level harsher than the model."""
    school.grade(write_class(tmp_path / "class.jsonl", harshness=40))
    return school
