"""The figures of the reports. DuckDB runs each one, from this folder, over the extracts in ../extracts.

A figure lists the figures and extracts that it reads after `-- needs:`, and after `-- given:` the tables that
its caller adds to the snapshot.
"""

import re
from pathlib import Path
from typing import Any

import duckdb

from entrelinhas.queries.essays.selection import EVERY_ESSAY
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.snapshot import Snapshot, as_rows
from entrelinhas.schema.statements import Statements

FOLDER = Path(__file__).parent
SUBJECTS = ("corpus", "essays", "model", "patterns")
FIGURES = {subject: Statements(str(FOLDER / subject)) for subject in SUBJECTS}
EXTRACTS = {subject: Statements(str(FOLDER.with_name("extracts") / subject)) for subject in SUBJECTS}
MACROS = Statements(str(FOLDER / "macros"))


class Figures:
    """`figures.by_class` is that figure's records. Nothing is read before a template asks for it."""

    def __init__(self, snapshot: Snapshot, subject: str, **parameters: Any) -> None:
        self.snapshot, self.parameters = snapshot, parameters
        self._figures, self._extracts = FIGURES[subject], EXTRACTS[subject]
        self._records: dict[str, list[dict[str, Any]]] = {}
        self._tables: set[str] = set()
        add_functions(snapshot.duck)

    def __contains__(self, name: str) -> bool:
        return name in self._figures

    def __getitem__(self, name: str) -> list[dict[str, Any]]:
        if name not in self._records:
            self._records[name] = self.rows(name).records()
        return self._records[name]

    def rows(self, name: str) -> Rows:
        return as_rows(self._run(self._figures[name]))

    def _run(self, query: str) -> duckdb.DuckDBPyRelation:
        for name in declared(query, "needs"):
            if name not in self._tables:
                self._make_table(name)
        return self.snapshot.duck.sql(query, params=self._values(re.findall(r"\$(\w+)", query)) or None)

    def _make_table(self, name: str) -> None:
        if name in self._figures:
            self._run(f"CREATE TABLE {name} AS\n{self._figures[name]}")
        else:
            query = self.parameters.get("selection", EVERY_ESSAY).narrow(self._extracts[name])
            self.snapshot.load(name, query, self._values(re.findall(r"%\((\w+)\)s", query)))
        self._tables.add(name)

    def _values(self, names: list[str]) -> dict[str, Any]:
        """The caller's parameters. One that it left out comes from the one-column figure of that name."""
        return {
            name: self.parameters[name]
            if name in self.parameters
            else [value for record in self[name] for value in record.values()]
            for name in names
        }


def declared(query: str, label: str) -> list[str]:
    line = re.search(rf"^-- {label}: (.+)", query, re.MULTILINE)
    return line[1].split(", ") if line else []


def add_functions(duck: duckdb.DuckDBPyConnection) -> None:
    duck.create_function("t_quantile", _t_quantile, ["BIGINT"], "DOUBLE")
    duck.execute(MACROS["macros"])


def _t_quantile(degrees: int) -> float:
    """Student's t at 97.5%. Importing scipy.stats for it would hold up a page for a second."""
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))
