"""Writes a saved analysis as a document that can be cited, with a paragraph that states its method."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2

from entrelinhas.errors import UsageError
from entrelinhas.files import replacing
from entrelinhas.reports import Language
from entrelinhas.reports.books.analysis_tables import tables
from entrelinhas.reports.books.wording import Wording
from entrelinhas.reports.rendering import environment

MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~]|&(?=#?\w+;)")


def write_analysis(analysis: dict[str, Any], path: Path, language: Language) -> None:
    """The format follows the file's ending: .html, .md or .json."""
    kind = path.suffix.lower()
    if kind not in (".html", ".md", ".json"):
        raise UsageError(
            "The file must end in .html, .md or .json. For a table, use `analysis show --members`."
        )
    stated = Wording(language).stated
    statement = _render("method.txt", language, stated=stated, books=analysis["books"], **analysis["method"])
    content = {**analysis, "statement": " ".join(statement.split())}
    if kind == ".json":
        text = json.dumps(content, ensure_ascii=False, indent=1)
    else:
        text = _render(f"analysis{kind}", language, **content, tables=[*tables(analysis, language)])
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def _render(template: str, language: Language, /, **values: Any) -> str:
    def as_markdown(value: object) -> str:
        return MARKDOWN_SYNTAX.sub(r"\\\g<0>", str(value))

    templates = environment(language).overlay(
        autoescape=jinja2.select_autoescape(),
        finalize=as_markdown if template.endswith(".md") else None,
        keep_trailing_newline=True,
    )
    return templates.get_template(template).render(values)
