"""The graded essays that the shipped models are trained and measured on, and their fixed split."""

import ast
import csv
import json
import lzma
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zlib import crc32

from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.splits import theme_of

DATA = Path(__file__).parents[2] / "shared" / "data" / "essays"
TEST_SHARE = {"brasil-escola": 0.2, "uol": 0.3}


@dataclass
class Row:
    source: str
    key: str
    essay: Essay
    marks: dict[str, list[int]]
    """Five competences from each rater."""
    extra: dict[str, Any] = field(default_factory=dict)
    test: bool = False

    @property
    def theme(self) -> str:
        return theme_of(self.essay.prompt_title)

    @property
    def grades(self) -> list[int] | None:
        """The marks of the site that published the essay."""
        return self.marks.get(self.source)


def load(folder: Path = DATA) -> list[Row]:
    """A prompt is a test prompt in all sources or in none."""
    rows = _thesis(folder / "thesis")
    for source in ("nota-1000", "uol", "brasil-escola"):
        rows += _site(folder / source)
    test = {row.theme: row.extra["split"] == "test" for row in reversed(rows) if "split" in row.extra}
    test |= {row.theme: True for row in rows if row.source == "nota-1000"}
    for row in rows:
        drawn = crc32(row.theme.encode()) / 2**32 < TEST_SHARE.get(row.source, 0)
        row.test = test.setdefault(row.theme, drawn)
    return rows


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _json_lines(path: Path) -> list[dict[str, Any]]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def _site(folder: Path) -> list[Row]:
    prompts = {prompt["id"]: prompt for prompt in _json_lines(folder / "prompts.jsonl")}
    rows = []
    for record in _json_lines(next(folder.glob("essays.jsonl*"))):
        prompt = prompts[record["id_prompt"]]
        texts = (prompt["title"], prompt.get("prompt") or "", prompt.get("supporting_text") or "")
        essay = Essay(record.pop("essay"), record.get("title"), *texts)
        marks = {folder.name: record["grades"]} if record.get("grades") else {}
        rows.append(Row(folder.name, str(record["id"]), essay, marks, record | {"year": prompt.get("year")}))
    return rows


def _thesis(folder: Path) -> list[Row]:
    prompts = {prompt["id"]: prompt for prompt in read_csv(folder / "temas.csv")}
    regraded = {record["id"]: record for record in read_csv(folder / "regraded.csv")}
    rows = []
    for record in read_csv(folder / "redacoes.csv"):
        prompt = prompts[record["id_prompt"]]
        texts = (prompt["title"].strip(), _joined(prompt["prompt"]), _joined(prompt["supporting_text"]))
        essay = Essay(_joined(record.pop("essay")), record["title"], *texts)
        marks = {"thesis": ast.literal_eval(record["grades"])[:5]}
        if again := regraded.get(record["id"]):
            marks |= {rater: ast.literal_eval(again[rater]) for rater in ("second", "third")}
        rows.append(Row("thesis", record["id"], essay, marks, record | (again or {})))
    return rows


def _joined(literal: str) -> str:
    return "\n".join(ast.literal_eval(literal)) if re.match(r"\[['\"\]]", literal) else literal
