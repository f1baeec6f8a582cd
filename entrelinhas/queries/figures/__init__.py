"""The figures of the reports. DuckDB runs each one, from this folder, over the extracts in ../extracts."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from entrelinhas.queries.rows import Rows
from entrelinhas.queries.snapshot import Snapshot, as_rows
from entrelinhas.schema.statements import Statements

FOLDER = Path(__file__).parent


@cache
def _statements(folder: Path, subject: str) -> Statements:
    return Statements(str(folder / subject))


class Figures:
    """`figures.by_class` is that figure's records. Nothing is read before a template asks for it."""

    def __init__(self, snapshot: Snapshot, subject: str, **parameters: Any) -> None:
        self.snapshot, self.parameters = snapshot, parameters
        self._figures = _statements(FOLDER, subject)
        self._extracts = _statements(FOLDER.with_name("extracts"), subject)
        self._records: dict[str, list[dict[str, Any]]] = {}
        snapshot.duck.execute(_statements(FOLDER, "macros")["macros"])

    def __contains__(self, name: str) -> bool:
        return name in self._figures

    def __getitem__(self, name: str) -> list[dict[str, Any]]:
        if name not in self._records:
            self._records[name] = self.rows(name).records()
        return self._records[name]

    def rows(self, name: str) -> Rows:
        return as_rows(self._run(self._figures[name]))

    def _run(self, query: str) -> Any:
        used = {name: self._value(name) for name in re.findall(r"\$(\w+)", query)}
        return self.snapshot.execute(query, used, self._provide)

    def _value(self, name: str) -> Any:
        """A parameter, or else the values of the figure of that name, which has one column."""
        if name in self.parameters:
            return self.parameters[name]
        return [value for record in self[name] for value in record.values()]

    def _provide(self, name: str) -> bool:
        if name in self._figures:
            self._run(f"CREATE TABLE {name} AS {self._figures[name]}")
        elif name in self._extracts:
            query = self._extracts[name]
            self.snapshot.load(
                name, query, {each: self._value(each) for each in re.findall(r"%\((\w+)\)s", query)}
            )
        else:
            return False
        return True
