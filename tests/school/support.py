"""A class and its essays, all model-written."""

import random

from bs4 import BeautifulSoup

from tests.service_support import THEME
from tests.support import rows, write

ROSTER = ["Ana Maria Alves Souza", "José Carlos Lima", "Joana Quaresma", "Joana Prado", "Gabriel Costa"]
WORDS = [
    "lixo",
    "coleta",
    "cidade",
    "bairro",
    "rio",
    "praça",
    "escola",
    "governo",
    "reciclagem",
    "aterro",
    "catador",
    "consumo",
    "plástico",
]


def text_of(seed):
    """Two of these share few pairs of words, as two students' essays do."""
    words = random.Random(str(seed)).choices(WORDS, k=24)
    return f"Hoje {' '.join(words[:12])}.\nPortanto {' '.join(words[12:])}."


def write_documents(folder, *names):
    for name in names:
        write(folder / name, text_of(name))
    return folder


def enrolled(workspace):
    workspace.classes_add("3º A")
    workspace.students_add("3A", ROSTER)
    workspace.assignments_add(THEME, "3A")
    return workspace


def authors(workspace):
    """By each essay's key."""
    return {
        key: student or None
        for key, student in rows(workspace, "SELECT source_key, coalesce(student, '') FROM essays")
    }


def save(site, preview, **changes):
    """Sends the preview's form back as a browser would, with some fields changed."""
    form = BeautifulSoup(preview.text, "lxml").select_one("main form")
    fields = {each["name"]: each.get("value", "") for each in form.select("input[name]")}
    for each in form("select"):
        fields[each["name"]] = (each.select_one("[selected]") or each.option)["value"]
    changed = {name.replace("_", "-"): value for name, value in changes.items()}
    return site.post(form["action"], **fields | {"do": "save"} | changed)


def count(workspace, *relations):
    return rows(
        workspace, "SELECT " + ", ".join(f"(SELECT count(*) FROM {each}) AS {each}" for each in relations)
    )[0]
