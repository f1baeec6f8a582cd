"""What a teacher's spreadsheets call their files, columns and codes."""

from entrelinhas.translation import Message

TABLES = {
    "essay_grades": Message("Grades of the essays"),
    "by_competence": Message("Grades by competence"),
    "totals": Message("Total grades"),
    "by_class": Message("Means by class"),
    "by_student": Message("Means by student"),
    "by_prompt": Message("Means by theme"),
    "progress": Message("Means over time"),
    "error_kinds": Message("Commonest errors"),
    "error_rates": Message("Each student's errors over time"),
    "to_review": Message("To review first"),
    "measures": Message("The model against people"),
    "confusion": Message("Confusion matrices"),
    "perplexities": Message("Perplexity by grade"),
    "training_curves": Message("Training curves"),
}
"""The figures of the essays and model reports that the pages offer."""
GRADEBOOK = Message("Gradebook")
SHEETS = Message("Essay sheets")
REPORTS = {
    "essays": Message("Essays report"),
    "model": Message("Model report"),
    "patterns": Message("Patterns report"),
    "corpus": Message("Corpus report"),
}
UNNAMED = Message("Essay {essay_id}")

LEFT_OUT = ("student_id", "panel")
HEADERS: dict[str, str] = {
    **{f"c{number}": f"C{number}" for number in range(1, 6)},
    **{f"level_{level}": Message("Essays with {level}", level=level) for level in range(0, 201, 40)},
    "essay_id": Message("No."),
    "student": Message("Student"),
    "class_name": Message("Class"),
    "school": Message("School"),
    "source_key": Message("Identifier in the file"),
    "day": Message("Date"),
    "prompt_title": Message("Prompt"),
    "total": "Total",
    "source": Message("Source of the grade"),
    "annulled": Message("Annulled for"),
    "verdict": Message("Teacher's verdict"),
    "review_reasons": Message("To review for"),
    "missing": Message("Not handed in, in all"),
    "estimates": Message("Grades that are the model's estimates"),
    "competence": Message("Competence"),
    "essays": Message("Essays"),
    "mean": Message("Mean"),
    "margin": Message("Margin of error (±)"),
    "weakest": Message("Weakest"),
    "theme_mean": Message("Mean of the themes"),
    "above_theme": Message("Against the theme"),
    "above_margin": Message("Margin of that difference (±)"),
    "period": Message("Start of the period"),
    "unit": Message("Period"),
    "kind": Message("Kind of error"),
    "marks": Message("Marks"),
    "words": Message("Words"),
    "share_of_essays": Message("Essays that have it (%)"),
    "per_100_words": Message("Marks per 100 words"),
    "section": Message("Comparison made"),
    "subject": Message("Of what"),
    "measure": Message("Measure taken"),
    "n": Message("Essays"),
    "value": Message("Value"),
    "low": Message("Low end"),
    "high": Message("High end"),
    "human": Message("A person's grade"),
    "model": Message("The model's grade"),
    "count": Message("Essays"),
    "q1": Message("First quartile"),
    "median": Message("Median"),
    "q3": Message("Third quartile"),
    "training_id": Message("Training"),
    "model_id": Message("Model"),
    "epoch": Message("Epoch"),
    "metric": Message("Measure taken"),
}
OWN_HEADERS: dict[str, dict[str, str]] = {
    "by_class": {"name": HEADERS["class_name"]},
    "by_student": {"name": HEADERS["student"]},
    "by_prompt": {"name": HEADERS["prompt_title"]},
    "error_rates": {"name": HEADERS["student"]},
    "perplexities": {"name": Message("Human grade in C2")},
    "training_curves": {"kind": Message("What was trained")},
}

STATES = {"missing": Message("not handed in"), "pending": Message("no grade yet")}
SOURCES = {"human": Message("teacher"), "model": Message("the model's estimate")}
UNITS = {"week": Message("week"), "month": Message("month"), "year": Message("year")}
TRAININGS = {"grader": Message("Grader"), "off-topic": Message("off topic")}
SECTIONS = {
    "model": TABLES["measures"],
    "humans": Message("People against one another"),
    "length": Message("Length alone"),
    "flags": Message("Flags"),
    "band": Message("Error by the human grade"),
    "prompt": Message("Error by prompt"),
    "perplexity": TABLES["perplexities"],
}
MEASURES = {
    "true_positives": Message("True positives"),
    "false_negatives": Message("False negatives"),
    "false_positives": Message("False positives"),
    "true_negatives": Message("True negatives"),
}
CONFIDENCE = Message("% confidence")
