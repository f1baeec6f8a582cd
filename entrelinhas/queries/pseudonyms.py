"""What stands in for each column that can say who a student is."""

PSEUDONYM = "'aluno-' || r.student_id"
REASON_TEXTS = ("reason", "next_step", "reason_en", "next_step_en")
IN_ANY_RELATION = {
    "student": "SELECT 'aluno-' || e.student_id FROM essay e WHERE e.essay_id = r.essay_id",
    # Files and their rows are often named for their authors.
    "source_key": "r.essay_id",
    "source_file": "NULL",
}
IN_ONE_RELATION = {
    "students": {"label": PSEUDONYM, "name": "NULL", "email": "NULL", "enrolment": "NULL"},
    "essays": {
        "title": "without_author(r.title, r.student_id)",
        "text": "without_author(r.text, r.student_id)",
        "metadata": "'{}'",
    },
    "essay_comments": dict.fromkeys(("passage", "text"), "NULL"),
    "saved_comments": {"text": "NULL"},
    "doubts": {"written_name": "NULL"},
    "sheet_comments": {"text": "without_author(r.text, r.student_id)"},
    "essay_findings": {"passages": "NULL"},
    "essay_marks": dict.fromkeys(("passage", "suggestion", "explanation", "explanation_en"), "NULL"),
    "essay_reasons": dict.fromkeys(REASON_TEXTS, "NULL"),
    "sources": {"location": "NULL", "last_problem": "NULL"},
    "source_runs": {"problems": "NULL"},
    "failures": {"error": "NULL"},
}
IN_ONE_RELATION["dismissed_marks"] = IN_ONE_RELATION["essay_marks"]
# Extracts of the essays report.
IN_ONE_RELATION["authors"] = {"student": PSEUDONYM}
IN_ONE_RELATION["marked_essays"] = IN_ONE_RELATION["essays"]
IN_ONE_RELATION["sheet_marks"] = IN_ONE_RELATION["error_examples"] = {
    column: f"without_author(r.{column}, r.student_id)"
    for column in ("text", "suggestion", "explanation", "explanation_en")
}
IN_ONE_RELATION["sheet_reasons"] = {
    column: f"without_author(r.{column}, r.student_id)" for column in REASON_TEXTS
}


def disguise(relation: str, column: str) -> str:
    """A Postgres expression over the relation, which is called r."""
    return (IN_ANY_RELATION | IN_ONE_RELATION.get(relation, {})).get(column, f"r.{column}")
