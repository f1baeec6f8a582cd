"""A school network's essays, made up so that there can be very many. Their scores are made up too."""

import csv
import random
from datetime import date, timedelta
from importlib.resources import files

from benchmarks.support import run_command
from entrelinhas.schema.database import Database
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.settings import Settings

SQL = Statements(__file__)
EXAMPLES = files("entrelinhas") / "examples"
COLLECTION = "synthetic"
ESSAYS_EACH, CLASS_SIZE, SCHOOL_SIZE, THEMES = 10, 40, 10, 40


def connect(home):
    return Database(Settings(home=home)).connect()


def write_essays(path, count, graded_one_in):
    """An Excel-style CSV file. Each essay is about 2,000 characters of the shipped story, in random order."""
    words, chance = (EXAMPLES / "a-carta-do-engenho.txt").read_text("utf-8").split(), random.Random(0)
    with path.open("w", encoding="cp1252", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerow(
            [
                "id",
                "Aluno",
                "E-mail",
                "Turma",
                "Escola",
                "Data",
                "Tema",
                "Redação",
                "C1",
                "C2",
                "C3",
                "C4",
                "C5",
            ]
        )
        for number in range(count):
            month, student = divmod(number, count // ESSAYS_EACH)
            who = f"Estudante {student}", f"e{student}@escola.example", f"Turma {student // CLASS_SIZE}"
            school = f"Escola {student // CLASS_SIZE // SCHOOL_SIZE}"
            day = date(2026, 2, 2) + timedelta(30 * month)
            theme = f"O assunto da semana {(student // CLASS_SIZE + month) % THEMES}"
            text = "\n".join(" ".join(chance.choices(words, k=90)) for _ in range(4))
            grades = [""] * 5 if number % graded_one_in else chance.choices(range(80, 201, 40), k=5)
            writer.writerow([number, *who, school, day, theme, text, *grades])
    return path


def grade_examples(home):
    run_command(home, "grade", EXAMPLES / "essays.jsonl", "--collection", "examples")


def score(home, vacuum=True):
    """Gives each essay of COLLECTION a copy of a graded example's score, with other marks."""
    with connect(home) as connection:
        with connection.transaction():
            connection.execute(SQL["score"])
        run_command(home, "work", "--stage", "copies")
        if vacuum:
            connection.execute("VACUUM ANALYZE")
        else:
            # As the stage that this stands in for does.
            refresh_statistics(connection)
