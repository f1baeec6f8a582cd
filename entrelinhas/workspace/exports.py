"""Data that leaves the workspace as files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entrelinhas.errors import UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.reports.files import replacing
from entrelinhas.reports.tables import WRITERS
from entrelinhas.workspace.base import Base, File, T, resolve

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures


class Exports(Base[T]):
    def export_snapshot(self, output: File, pseudonyms: bool = False) -> T:
        """Write every public relation, as of one moment: to a .duckdb file or a folder of Parquet files."""
        from entrelinhas.queries.snapshot import snapshot

        path = Path(output).expanduser()
        if path.suffix.lower() == ".parquet" or (path.suffix.lower() != ".duckdb" and path.is_file()):
            raise UsageError("Give a file that ends in .duckdb, or a folder for the Parquet files.")
        with snapshot(self._connection, pseudonyms) as taken:
            if path.suffix.lower() == ".duckdb":
                with replacing(path) as draft:
                    counts = taken.save_database(draft)
            else:
                counts = {}
                for name in taken.relations:
                    with replacing(path / f"{name}.parquet") as draft:
                        counts[name] = taken.save_parquet(name, draft)
        return self._present(Rows(["relation", "rows"], list(counts.items())))

    def export_table(
        self, table: str, output: File, pseudonyms: bool = False, language: Language = "pt"
    ) -> T:
        """Write a public relation, or the result of a DuckDB query, as .csv or .xlsx."""
        from entrelinhas.queries.snapshot import snapshot

        path = Path(output).expanduser()
        if (write := WRITERS.get(path.suffix.lower()[1:])) is None:
            raise UsageError("The file must end in .csv or .xlsx.")
        with snapshot(self._connection, pseudonyms) as taken:
            rows = taken.ask(
                f"FROM {resolve(table, taken.relations, 'relation')}" if table.isidentifier() else table
            )
        with replacing(path) as draft:
            draft.write_bytes(write(rows, language))
        return self._present(Rows.one(file=str(path), rows=len(rows.values)))

    @contextmanager
    def _figures(self, subject: str, pseudonyms: bool = False, /, **parameters: Any) -> Iterator["Figures"]:
        from entrelinhas.queries.figures import Figures
        from entrelinhas.queries.snapshot import snapshot

        with snapshot(self._connection, pseudonyms) as taken:
            yield Figures(taken, subject, **parameters)

    def _report(self, output: File, subject: str, language: str, **values: Any) -> T:
        from entrelinhas.reports.rendering import LOCALES, render_report

        path = report_path(output)
        html = render_report(subject, resolve(language, LOCALES, "language"), **values)
        with replacing(path) as draft:
            draft.write_text(html, encoding="utf-8", newline="\n")
        return self._present(Rows.one(file=str(path), bytes=path.stat().st_size))


def report_path(output: File) -> Path:
    path = Path(output).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            "A report is an HTML file, so its name must end in .html. A browser prints it to PDF."
        )
    return path
