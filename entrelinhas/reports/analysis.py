"""Writes a saved analysis as a document that can be cited, with a paragraph that states its method."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2

from entrelinhas.errors import UsageError
from entrelinhas.reports import Language

MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~]|&(?=#?\w+;)")
WORDS = {
    "method": ("Método", "Method"),
    "books": ("Obras", "Books"),
    "terms": ("Palavras-alvo", "Target words"),
    "patterns": ("Padrões", "Patterns"),
    "words": ("palavras", "words"),
    "members": ("ocorrências", "occurrences"),
    "cohesion": ("coesão", "cohesion"),
    "longest": ("Forma mais longa", "At its longest"),
}


def write_analysis(analysis: dict[str, Any], path: Path, language: Language) -> None:
    """The format follows the file's ending: .html, .md or .json."""
    kind = path.suffix.lower()
    if kind not in (".html", ".md", ".json"):
        raise UsageError(
            "The file must end in .html, .md or .json. For a table, use `analysis show --members`."
        )
    statement = _render(f"method.{language}.txt", language, books=analysis["books"], **analysis["method"])
    content = {**analysis, "statement": " ".join(statement.split())}
    if kind == ".json":
        text = json.dumps(content, ensure_ascii=False, indent=1)
    else:
        say = {key: pt if language == "pt" else en for key, (pt, en) in WORDS.items()}
        text = _render(f"analysis{kind}", language, **content, say=say)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _render(template: str, language: Language, /, **values: Any) -> str:
    def number(value: float, decimals: int = 0) -> str:
        written = f"{value:,.{decimals}f}"
        return written.translate(str.maketrans(",.", ".,")) if language == "pt" else written

    def as_markdown(value: object) -> str:
        return MARKDOWN_SYNTAX.sub(r"\\\g<0>", str(value))

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("entrelinhas.reports"),
        autoescape=jinja2.select_autoescape(),
        finalize=as_markdown if template.endswith(".md") else None,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["number"] = number
    return environment.get_template(template).render(values, language=language)
