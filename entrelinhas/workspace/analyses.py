"""Saved analyses, which later work does not change."""

from importlib.metadata import version
from pathlib import Path
from typing import Unpack

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries import analyses
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.stages import MINING
from entrelinhas.workspace.base import File, T, resolve
from entrelinhas.workspace.jobs import Jobs
from entrelinhas.workspace.method import Method, MethodOptions

SQL = Statements(__file__)


class Analyses(Jobs[T]):
    def analysis_save(self, name: str, topic: str | None = None, **options: Unpack[MethodOptions]) -> T:
        """Fix a topic's books, model, threshold and families under a name. Pending work is finished first."""
        name, method, topic = clean_line(name), Method(**options), self._topic(topic)
        if not fold(name) or len(name) > 200:
            raise UsageError("An analysis needs a short name, such as artigo-2027.")
        if fold(name) in map(fold, self._analysis_names()):
            raise InputError(
                f"An analysis named {name!r} is already saved, and stays as it is. Choose another name."
            )
        self._catch_up(*MINING)
        mining = self._mining(topic, method)
        saved = {"name": name, "mining_id": mining.mining_id, "version": version("entrelinhas")}
        # One statement, so that it copies one consistent state.
        if not scalar(self._connection, SQL["save"], **saved, fewest_members=FEWEST_MEMBERS):
            raise InputError(
                "Nothing was saved: the topic has no pairs, or is changing. See `entrelinhas status`."
            )
        return self._present(analyses.analyses(self._connection, name))

    def analysis_list(self) -> T:
        """List the saved analyses."""
        return self._present(analyses.analyses(self._connection))

    def analysis_show(self, name: str, members: bool = False) -> T:
        """Show a saved analysis's families, or their members with quotations and chapters."""
        return self._present(
            (analyses.members if members else analyses.patterns)(self._connection, self._analysis(name))
        )

    def analysis_export(self, name: str, output: File, language: Language = "pt") -> T:
        """Write a saved analysis as .html, .md or .json, with its quotations and its method."""
        from entrelinhas.reports.analysis import write_analysis

        write_analysis(analyses.whole(self._connection, self._analysis(name)), Path(output), language)
        return self._present(Rows.one(file=str(output)))

    def analysis_remove(self, name: str) -> T:
        """Delete a saved analysis."""
        self._connection.execute(SQL["remove"], {"name": self._analysis(name)})
        return self.analysis_list()

    def _analysis_names(self) -> list[str]:
        return [row[0] for row in analyses.analyses(self._connection).values]

    def _analysis(self, name: str) -> str:
        return resolve(name, self._analysis_names(), "analysis")
