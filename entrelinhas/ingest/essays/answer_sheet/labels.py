"""Reads the labelled values of a line, such as "Nome: Ana  nº 12  Turma - 3A"."""

import re

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.answer_sheet.names import is_person

STUDENT = (
    r"nome(?: completo)?(?: d[oa](?: ?\(a\))? (?:alun[oa]|estudante|candidat[oa]|participante))?|alun[oa]|"
    r"estudante|discente|candidat[oa]|participante|autora?|name|student"
)
NUMBER = r"n\.? ?[º°]\.?(?: d[ae] chamada)?|no\.?|n[úu]mero|chamada"
SCHOOLWORK = (
    r"turma|s[ée]rie(?:/turma)?|ano/(?:turma|s[ée]rie)|data(?: de entrega)?|tema(?: da reda[çc][ãa]o)?|"
    r"t[íi]tulo|matr[íi]cula"
)
OTHER = (
    r"e-?mail|ra|class|sala|ano|date|title|escola|col[ée]gio|professora?|prof\.?[ªa]?|docente|disciplina|turno|"
    r"componente curricular|unidade(?: escolar)?|curso|per[íi]odo|[bt]r?imestre|etapa"
)
# What the sheet asks for, and no essay needs.
NOT_KEPT = r"nota(?: final)?|valor|assinatura(?: d[oa] [\w()]+)?|visto|corretora?|cpf|rg|inscri[çc][ãa]o"
ENDING = r"(?: ?\(a\)|/a)?"
LABEL = re.compile(rf"(?i)(?<!\w)({STUDENT}|{NUMBER}|{SCHOOLWORK}|{OTHER}|{NOT_KEPT}){ENDING} ?:")
BARE_LABEL = re.compile(
    rf"(?i:{STUDENT}|{NUMBER}|{SCHOOLWORK}|{OTHER}|{NOT_KEPT}){ENDING} ?:?", re.IGNORECASE
)
# "Escola: lugar de aprender"
TITLE = re.compile(r"(?i:escola|professor|aluno|estudante|autor|valor|nota): ([a-zà-ÿ]+(?: [^\s:]+){2,})")
DASHED = re.compile(
    rf"(?<!\w)((?=[A-Z])(?i:(?:{STUDENT}|{SCHOOLWORK}){ENDING})) ?[-–—=] ?(?=[A-ZÀ-Ý\d“\"]|$)"
)
UNMARKED = re.compile(r"(?i)(?<!\w)(n\.? ?[º°]\.?(?= ?\d)|(?:turma|data|matr[íi]cula|ra)(?= \d))")
OPENS_UNMARKED = re.compile(rf"(?=N)(?i:{STUDENT})(?= [A-ZÀ-Ý]\w+ (?:d[aeo]s? )?[A-ZÀ-Ý])")
AFTER_A_LETTERHEAD = re.compile(
    rf"([^:]{{3,70}}?) (?=[NA])(?=(?i:(?:{STUDENT}){ENDING}) ?:(?: [A-ZÀ-Ý].{{,90}})?$)"
)


def find_values(line: str) -> dict[str, str]:
    """By label, if the line starts with one."""
    if DASHED.match(line):
        line = DASHED.sub(r"\1: ", line)
    elif opening := OPENS_UNMARKED.match(line):
        line = f"{opening[0]}:{line[opening.end() :]}"
    if not LABEL.match(line) or ((title := TITLE.fullmatch(line)) and not is_person(title[1])):
        return {}
    labels = [*LABEL.finditer(line)]
    if _is_free_text(labels[0][1]):
        # In "Título: A escola: um lar", only the first is a label.
        labels[1:] = [each for each in labels[1:] if each[1][0].isupper()]
    else:
        labels = [*LABEL.finditer(line := UNMARKED.sub(r"\1:", line))]
    ends = [each.start() for each in labels[1:]] + [len(line)]
    return {
        "nome" if is_student_label(label[1]) else label[1]: line[label.end() : end].strip(" _-–—|,;/")
        for label, end in zip(labels, ends, strict=True)
    }


def split_at_name(line: str) -> list[str]:
    """In a PDF, the school's name and the student's may share a line: "Colégio Sul Nome: Ana"."""
    found = AFTER_A_LETTERHEAD.match(line)
    return [found[1], line[found.end() :]] if found and not find_values(line) else [line]


def is_student_label(label: str) -> bool:
    return bool(re.fullmatch(STUDENT, label, re.IGNORECASE))


def is_number_label(label: str) -> bool:
    return bool(re.fullmatch(NUMBER, label, re.IGNORECASE))


def is_kept(label: str) -> bool:
    return not re.fullmatch(NOT_KEPT, label, re.IGNORECASE)


def _is_free_text(label: str) -> bool:
    return fold(label).startswith(("tema", "titulo", "title"))
