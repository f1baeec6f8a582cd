"""The headers that tables of essays use."""

from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.ingest.headers import Layout

PROMPT_FILE_NAMES = ("prompts", "temas", "propostas")
NUMERALS = ("I", "II", "III", "IV", "V")


def _names(text: str) -> list[str]:
    return text.split(", ")


LAYOUT = Layout(
    {
        "id": _names("id, essay_id, id_redação, código da redação"),
        "text": _names(
            "redação, essay, essay_text, texto da redação, texto, text, texto online, online text, "
            "introdução, parágrafo 1"
        ),
        "title": _names("title, essay_title, título, título da redação"),
        "prompt_id": _names("id_prompt, prompt_id, id_tema, tema_id, id_proposta"),
        "prompt": _names("tema, tema da redação, prompt, theme, topic, proposta, proposta de redação"),
        "supporting_text": _names("supporting_text, textos motivadores, texto de apoio, textos de apoio"),
        "student": _names(
            "aluno, aluna, nome do aluno, nome da aluna, estudante, nome do estudante, student, "
            "student name, nome, name, nome e sobrenome, primeiro nome, first name, autor, author"
        ),
        "email": _names(
            "e-mail do aluno, e-mail, endereço de e-mail, email address, nome de usuário, username"
        ),
        "enrolment": _names(
            "matrícula, número de matrícula, nº de matrícula, matrícula do aluno, ra, id_aluno, aluno_id, "
            "student_id, enrolment, enrollment, enrolment number, enrollment number"
        ),
        "class": _names("turma, class, class_name, classe, sala, série/turma, série"),
        "date": _names(
            "data, date, data de entrega, data de envio, carimbo de data/hora, timestamp, hora de conclusão, "
            "completion time, última modificação, last modified"
        ),
        "grades": _names("grades, competence, notas, competências"),
        "total": _names("final_grade, total, score, nota final, nota total, nota da redação, nota"),
        "grader": _names("grader, corretor, avaliador, reference"),
        **{
            name: [name, f"nota {name}", f"comp {name[1]}"]
            + [f"{word} {number}" for word in ("competência", "competence") for number in (name[1], numeral)]
            for name, numeral in zip(COMPETENCES, NUMERALS, strict=True)
        },
    },
    required=["text"],
    other_sheets=PROMPT_FILE_NAMES,
)
