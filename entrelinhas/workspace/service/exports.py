"""Data that leaves the workspace as files."""

from pathlib import Path

from entrelinhas.errors import UsageError
from entrelinhas.files import replacing
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.reports.tables import table_writer
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.session import Session


def export_snapshot(session: Session, output: File, pseudonyms: bool = False) -> Rows:
    """Write every public relation, as of one moment: to a .duckdb file or a folder of Parquet files."""
    from entrelinhas.queries.snapshot import snapshot

    path = Path(output).expanduser()
    if path.suffix.lower() == ".parquet" or (path.suffix.lower() != ".duckdb" and path.is_file()):
        raise UsageError("Give a file that ends in .duckdb, or a folder for the Parquet files.")
    with snapshot(session.connection, pseudonyms) as taken:
        if path.suffix.lower() == ".duckdb":
            with replacing(path) as draft:
                counts = taken.save_database(draft)
        else:
            counts = {}
            for name in taken.relations:
                with replacing(path / f"{name}.parquet") as draft:
                    counts[name] = taken.save_parquet(name, draft)
    return Rows(["relation", "rows"], list(counts.items()))


def export_table(
    session: Session, table: str, output: File, pseudonyms: bool = False, language: Language = "pt"
) -> Rows:
    """Write a public relation, or the result of a DuckDB query, as .csv or .xlsx."""
    from entrelinhas.queries.snapshot import snapshot

    path = Path(output).expanduser()
    write = table_writer(path)
    with snapshot(session.connection, pseudonyms) as taken:
        rows = taken.ask(
            f"FROM {resolve(table, taken.relations, 'relation')}" if table.isidentifier() else table
        )
    with replacing(path) as draft:
        draft.write_bytes(write(rows, language))
    return Rows.one(file=str(path), rows=len(rows.values))
