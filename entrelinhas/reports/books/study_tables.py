"""Tables fit for a paper: headers and codes in the scholar's language, and rounded numbers."""

from collections.abc import Callable, Mapping
from typing import Any

from entrelinhas.queries.rows import Rows
from entrelinhas.reports.books import headers
from entrelinhas.reports.books.wording import Wording
from entrelinhas.reports.rendering import environment
from entrelinhas.translation import translate

DECIMALS = 4


def worded(rows: Rows, language: str, table: str = "") -> Rows:
    titles, coded = headers.HEADERS | headers.OWN_HEADERS.get(table, {}), _coded(language)
    shown = rows.only([name for name in rows.columns if name not in headers.LEFT_OUT])

    def cell(column: str, value: object) -> object:
        if isinstance(value, float):
            return round(value, DECIMALS) + 0
        return coded[column](value) if value is not None and column in coded else value

    return Rows(
        [translate(titles[name], language) for name in shown.columns],
        [tuple(map(cell, shown.columns, row)) for row in shown.values],
    )


def _coded(language: str) -> dict[str, Callable[[Any], str]]:
    templates = environment(language)
    names: Any = templates.get_template("names.html").module
    terms: Any = templates.get_template("study/names.html").module

    def named(known: Mapping[Any, str]) -> Callable[[Any], str]:
        words = {code: translate(name, language) for code, name in known.items()}
        return lambda code: words.get(code, code)

    def conditions(listed: list[str]) -> str:
        return str(terms.conditions(listed).unescape())

    return {
        "use": named(terms.uses),
        "facet": named(terms.facets),
        "value": named(terms.values),
        "pos": named(names.tags),
        "relation": lambda code: Wording(language).relation(code, "").strip(),
        "counted": named(names.tags | {"words": headers.HEADERS["words"]}),
        "is_family": named(headers.ANSWERS),
        "is_excluded": named(headers.ANSWERS),
        "focus_named": conditions,
        "reference_named": conditions,
    }
