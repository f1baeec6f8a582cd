"""Essays that share their wording: copies, templates and rewrites. The texts are model-written."""

import random

import pytest

from entrelinhas.errors import InputError
from entrelinhas.queries.essays.graded import GradedEssay
from entrelinhas.queries.essays.marks import StoredMark
from entrelinhas.reports.grading.comparison import compare
from tests.essays.school import SUBJECTS, write_essays
from tests.support import rows, value

WORDS = " ".join(SUBJECTS).split()


def prose(seed, words=240):
    chance = random.Random(seed)
    return " ".join(f"{' '.join(chance.choices(WORDS, k=12)).capitalize()}." for _ in range(words // 12))


def grade(workspace, path, texts, **options):
    records = [{"id": at, "student": student, "essay": text} for at, (student, text) in enumerate(texts)]
    workspace.grade(write_essays(path, records), **{"prompt": f"Sobre {SUBJECTS[0]}"} | options)


def near_copies(workspace):
    return sorted(
        name
        for (name,) in rows(workspace, "SELECT student FROM standings WHERE review_reasons ~ 'near_copy'")
    )


def test_copies_go_to_review_and_templates_and_rewrites_do_not(school, tmp_path):
    original, template = prose("original"), prose("template", 168)
    touched = " ".join("outra" if at % 25 == 0 else word for at, word in enumerate(original.split()))
    texts = [
        ("Rita Lopes", original),
        ("Ivo Reis", touched),
        ("Lia Torres", prose(1)),
        ("Lia Torres", f"{prose(1)} Fim."),
        *(
            (f"Molde {name}", f"{template} {prose(name, 96)}")
            for name in ("Alves", "Braga", "Cruz", "Dias", "Melo")
        ),
    ]
    grade(school, tmp_path / "turma.jsonl", texts)
    assert near_copies(school) == ["Ivo Reis", "Rita Lopes"]
    assert "Lia Torres" not in set(school.copies().student)
    found = school.templates().set_index("essay_id").sort_index()
    assert found.other_students.to_dict() == dict.fromkeys(range(5, 10), 4)
    assert found.share.between(0.45, 0.8).all()
    assert found.example_ids[5] == [6, 7, 8]

    school.mark(1, [120] * 5, "Ana")
    assert near_copies(school) == ["Ivo Reis"]
    grade(school, tmp_path / "atrasada.jsonl", [("Davi Lins", f"{original} Fim.")])
    assert near_copies(school) == ["Davi Lins", "Ivo Reis", "Rita Lopes"]
    for essay_id in (2, 10):
        school.remove("essay", essay_id)
    assert near_copies(school) == []


def test_one_text_under_many_themes_is_still_a_copy(school, tmp_path):
    names = ["Ivo Reis", "Lia Torres", "Rita Lopes"]
    for name, subject in zip(names, SUBJECTS, strict=False):
        grade(school, tmp_path / f"{subject}.jsonl", [(name, prose(0))], prompt=f"Sobre {subject}")
    assert near_copies(school) == names


def test_a_rewrite_is_guessed_and_the_guess_can_be_corrected(school, tmp_path):
    draft = f"A obrigassão é de todos. {prose(1, 96)} Porém nada muda. {prose(2, 96)}"
    rewrite = f"{draft.replace('obrigassão', 'obrigação')} Os jovens, querem mais."
    grade(school, tmp_path / "a.jsonl", [("Lia Torres", draft), ("Ivo Reis", prose(3))])
    grade(school, tmp_path / "b.jsonl", [("Lia Torres", rewrite)])
    school.mark(1, [80, 120, 120, 120, 40], "Ana")
    school.mark(3, [160, 120, 120, 80, 120], "Ana")
    assert school.rewrites_list().values.tolist() == [
        [3, 1, True, "Lia Torres", 80, 0, 0, -40, 80, 120, 1, 1, 1]
    ]
    assert school.rewrites_errors(3)[["state", "kind"]].values.tolist() == [
        ["mended", "spelling"], ["left", "missing_comma"], ["new", "surplus_comma"],
    ]  # fmt: skip

    school.essays_edit(1, text=f"{draft} Fim.")
    draft_id = value(school, "SELECT max(essay_id) FROM essays")
    assert rows(school, "TABLE essay_rewrites") == [(3, draft_id, True)]
    school.rewrites_unlink(3)
    assert rows(school, "TABLE essay_rewrites") == []
    school.rewrites_link(draft_id, 3)
    assert rows(school, "TABLE essay_rewrites") == [(draft_id, 3, False)]
    for wrong in [(3, draft_id), (3, 3), (3, 2), (3, 99)]:
        with pytest.raises(InputError):
            school.rewrites_link(*wrong)


@pytest.mark.parametrize("seed", range(20))
def test_a_comparison_keeps_both_texts_and_gives_each_error_one_fate(seed):
    chance = random.Random(seed)
    old = prose(seed, chance.choice([0, 12, 120]))
    new = " ".join(word for word in old.split() if chance.random() < 0.9)
    spans = [(at := chance.randint(0, len(old)), min(len(old), at + chance.randint(0, 9))) for _ in range(5)]
    marks = [StoredMark(at, *span, "other", None, None, None, None) for at, span in enumerate(spans)]
    earlier = GradedEssay(old, 1, None, marks)
    found = compare(earlier, GradedEssay(new, 1, None, []), "pt")
    assert ["".join(run.text for run in runs) for runs in (found.earlier, found.later)] == [old, new]
    assert sorted(each.mark for each in found.mended + found.left) == marks
    same = compare(earlier, earlier, "pt")
    assert (same.mended, same.new) == ([], [])
