"""A made-up term of two schools, which each have a 3º A. The essays are model-written."""

import json
import random

from tests.essays.school import SUBJECTS, compose
from tests.service_support import write_table
from tests.support import value

NORTH, SOUTH = "Escola Norte", "Escola Sul"
THEMES = [compose(subject, 0)[0].prompt_title for subject in SUBJECTS[:3]]
# A level for each theme: None where nothing was handed in, and 0 where the teacher has given no grade.
LEVELS = {
    ("Álvaro Nunes", "3º A", NORTH): (80, 120, 160),
    ("Berenice Pradera", "3º A", NORTH): (200, None, 0),
    ("Zuleica Xavier", "3º A", NORTH): (120, 120, None),
    ("Otávio Quental", "3º B", NORTH): (160, None, None),
    ("Wagner Ulhoa", "3º A", SOUTH): (40, 80, None),
}


def write_term(path):
    """Álvaro misspells a word three times in March, twice in April and once in May."""
    lines = [("aluno", "turma", "escola", "data", "tema", "redação", "notas", "corretor")]
    for seed, (who, levels) in enumerate(LEVELS.items()):
        for at, level in enumerate(levels):
            if level is not None:
                slips = [f"Há {n} obrigassão em {SUBJECTS[at]}." for n in range(3 - at) if seed == 0]
                text = " ".join([compose(SUBJECTS[at], seed + 70)[0].text, *slips])
                graded = (json.dumps([level] * 5), "Helena") if level else ("", "")
                lines.append((*who, f"2026-0{at + 3}-10", THEMES[at], text, *graded))
    return write_table(path, lines)


def long_essay(words, slips):
    """About so many words in four paragraphs, with so many marked errors."""
    sentences = [each for seed in range(40) for each in compose(SUBJECTS[0], seed)[0].text.split(". ")]
    text = " ".join(f"{each.rstrip('.')}." for each in sentences).split()[:words]
    for at in random.Random(0).sample(range(words), slips):
        text[at] = "obrigassão"
    return "\n".join(" ".join(text[at : at + words // 4]) for at in range(0, words, words // 4))


def essay_of(workspace, student, theme):
    query = "SELECT essay_id FROM essay_scores WHERE student = %s AND prompt_title = %s"
    return int(value(workspace, query, [student, THEMES[theme]]))


def class_of(workspace, name, school):
    return int(
        value(workspace, "SELECT class_id FROM classes WHERE name = %s AND school = %s", [name, school])
    )
