"""The graded essays that the shipped models are trained and measured on, and their fixed split."""

import ast
import csv
import json
import lzma
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any
from zlib import crc32

from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.text.spans import find_sentences, flatten, keys
from entrelinhas.analysis.essays.theme.passages import PASSAGE_WORDS
from entrelinhas.analysis.essays.training.splits import theme_of

DATA = Path(__file__).parents[3] / "shared" / "data" / "essays"
TEST_SHARE = {"brasil-escola": 0.2, "uol": 0.3}
# Some graders' notes were left inside the students' texts, where they would give the grade away.
STRAY_NOTE = re.compile(
    r" ?\((?:Melhore|Reestruture|Vírgula|Sem|Reelabore|Evite|Muito|Proposta|Problemas|Não|Delimite|Explore|"
    r"Desenvolva|Reformule|Reveja|Use|Apresente|Abordagem|Boa|Bom|Ponto|Cuidado|Truncamento)\b[^()]*\)"
)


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


def real_exam(name: str, folder: Path = DATA) -> list[Row]:
    """`graded`, `top-mark` or `commented`. Only the first has marks."""
    return [
        Row(
            name,
            str(each["id"]),
            Essay(each["essay"], None, each["theme"], "", ""),
            {name: each.get("grades")},
        )
        for each in _json_lines(folder / "real-exam" / f"{name}.jsonl")
    ]


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _json_lines(path: Path) -> list[dict[str, Any]]:
    with _open(path) as file:
        return [json.loads(line) for line in file]


def _site(folder: Path) -> list[Row]:
    prompts = {prompt["id"]: prompt for prompt in _json_lines(folder / "prompts.jsonl")}
    rows = []
    for record in _json_lines(next(folder.glob("essays.jsonl*"))):
        prompt = prompts[record["id_prompt"]]
        texts = (prompt["title"], prompt.get("prompt") or "", prompt.get("supporting_text") or "")
        essay = Essay(STRAY_NOTE.sub("", record.pop("essay")), record.get("title"), *texts)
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


def outsiders(folder: Path = DATA.parent, each: int = 120) -> list[list[str]]:
    """Passages of novels and of news, as sentences: text that belongs in no essay."""
    texts = [path.read_text(encoding="utf-8") for path in sorted((folder / "books" / "five").glob("*.txt"))]
    for path in sorted((folder / "treebanks").rglob("*.conllu*")):
        if "test" in path.name or "dev" in path.name:
            with _open(path) as file:
                texts.append(" ".join(line[9:] for line in file if line.startswith("# text = ")))
    passages = []
    for text in texts:
        sentences = [flatten(span.of(text)) for span in find_sentences(text[:400_000])]
        for first in range(0, len(sentences), max(3, len(sentences) // each)):
            passage = sentences[first : first + 3]
            while sum(len(keys(sentence)) for sentence in passage[:-1]) >= PASSAGE_WORDS:
                passage.pop()
            passages.append(passage)
    return passages


def _open(path: Path) -> IO[str]:
    return (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8")
