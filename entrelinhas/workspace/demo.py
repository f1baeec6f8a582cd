"""Both jobs on the shipped examples, which are model-written."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from entrelinhas.files import make_private_folder
from entrelinhas.queries.rows import Rows
from entrelinhas.settings import Settings
from entrelinhas.workspace import Workspace

EXAMPLES = Path(__file__).parents[1] / "examples"
TOPIC = "escravidao"
SHOWN = 8
GRADES = ["source_key", "c1", "c2", "c3", "c4", "c5", "total", "review_reasons"]


def run_demo(settings: Settings) -> Iterator[tuple[str, Rows]]:
    """Yields headed results. It works in a folder inside the workspace, and never in the user's database."""
    home = settings.home / "demo"
    make_private_folder(settings.home)
    own: dict[str, Any] = settings.model_dump() | {"home": home, "database_url": ""}
    with Workspace(lambda rows: rows, **own) as demo:
        try:
            graded = demo.grade(EXAMPLES / "essays.jsonl", EXAMPLES / "prompts.jsonl", collection="demo")
            yield "Four essays, graded", graded.only(GRADES)
            (informal,) = (each for each in graded.records() if each["source_key"] == "informal")
            yield "The informal one, with its reasons and its errors", demo.explain(informal["essay_id"])
            demo.topic_add(TOPIC)
            demo.ingest_books(EXAMPLES / "a-carta-do-engenho.txt", title="A Carta do Engenho")
            demo.work()
            patterns = demo.patterns(TOPIC, limit=SHOWN).only(["template", "support", "example"])
            yield "How a short story speaks of slavery: its recurring patterns", patterns
            sketch = demo.sketch("escravo", limit=3).only(["relation", "filler", "example"])
            yield "What the enslaved do in it, and what is done to them", sketch
        finally:
            demo.db_stop()
