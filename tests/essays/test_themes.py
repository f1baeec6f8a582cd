import pytest

from entrelinhas.errors import InputError
from tests.support import rows, value


def test_a_teachers_parts_regrade_that_theme_alone_and_can_be_undone(graded):
    before, guessed = graded.scores(), graded.theme_list(1)
    graded.marks_add(1, value(graded, "SELECT left(text, 12) FROM essays WHERE essay_id = 1"), start=0)
    edited = graded.theme_edit(1, ["ornitorrinco, équidna", " "])
    assert (edited.parts[0], edited.is_guess[0]) == ("ornitorrinco, équidna", False)
    assert rows(graded, "SELECT * FROM theme_parts") == [(1, 0, "ornitorrinco, équidna")]
    after = graded.scores()
    is_theirs = after.prompt_title == edited.title[0]
    assert after.review_reasons[is_theirs & after.annulled.isna()].str.contains("missing_part").all()
    assert after[~is_theirs].equals(before[~is_theirs])
    assert "“ornitorrinco, équidna”: never named" in graded.explain(1, "en").finding.tolist()
    assert value(graded, "SELECT count(*) FROM mark WHERE model_id IS NULL") == 1
    assert graded.theme_reset(1).equals(guessed)
    assert graded.scores().equals(before)


@pytest.mark.parametrize(
    ("prompt_id", "parts", "cause"),
    [(99, ["fome"], "No theme has"), (1, ["de, para"], "no word to look for"), (1, ["x" * 301], "up to 300")],
)
def test_parts_that_cannot_be_used_change_nothing(graded, prompt_id, parts, cause):
    with pytest.raises(InputError, match=cause):
        graded.theme_edit(prompt_id, parts)
    assert graded.theme_list().is_guess.all()
