"""Commands that run and look after the service."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.output import say, show
from entrelinhas.queries.rows import Rows

db = group("The database itself.")
app.add_typer(db, name="db")

Stages = Annotated[list[str] | None, typer.Option(help="Do only this stage. Repeatable.")]


@command(app.command())
def demo(workspace: Workspace) -> None:
    """Run both jobs on the shipped examples, in a workspace of its own."""
    from entrelinhas.workspace.demo import run_demo

    for heading, rows in run_demo(workspace.settings):
        say(f"\n{heading}")
        show(rows, "table")
    home = workspace.settings.home / "demo"
    say("\nTo see all this in a browser, run this and open the address that it prints:")
    say(f'  entrelinhas --home "{home}" serve')


@command(app.command())
def work(
    workspace: Workspace,
    follow: Annotated[bool, typer.Option("--follow", help="Keep waiting for more.")] = False,
    stage: Stages = None,
) -> Rows:
    """Process what is pending, and exit."""
    return workspace.work(follow, stage)


@command(app.command())
def status(workspace: Workspace) -> Rows:
    """Show each stage's backlog, workers, rate, time left and failures."""
    return workspace.status()


@command(app.command())
def retry(workspace: Workspace) -> Rows:
    """Queue again the rows that were set aside."""
    return workspace.retry()


@command(app.command())
def sql(
    workspace: Workspace,
    query: Annotated[str, typer.Argument(help="One statement.")],
    write: Annotated[bool, typer.Option("--write", help="Let it change the database.")] = False,
    engine: Annotated[
        Literal["postgres", "duckdb"], typer.Option(help="DuckDB can also read your CSV and Parquet files.")
    ] = "postgres",
) -> Rows:
    """Run any SQL query."""
    return workspace.sql(query, write=write, engine=engine)


@command(db.command())
def url(workspace: Workspace) -> None:
    """Print a URL that psql accepts."""
    print(workspace.db_url())


@command(db.command())
def stop(workspace: Workspace) -> Rows:
    """Stop the embedded Postgres. The next command starts it again."""
    return workspace.db_stop()


@command(db.command())
def backup(
    workspace: Workspace,
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
) -> Rows:
    """Write everything, trained models included, to one file."""
    return workspace.db_backup(file, replace)


@command(db.command())
def restore(
    workspace: Workspace,
    file: Annotated[Path, typer.Argument(help="A file that `db backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Lose what the database holds now.")] = False,
) -> Rows:
    """Fill an empty database from a backup."""
    return workspace.db_restore(file, replace)


@command(db.command())
def reader(
    workspace: Workspace,
    name: Annotated[str, typer.Argument(help="The role's name.")] = "analyst",
    port: Annotated[
        int | None,
        typer.Option(help="Have the embedded Postgres listen on this port of localhost; 0 closes it."),
    ] = None,
) -> None:
    """Make a read-only role, or renew its password, and print its URL."""
    print(workspace.db_reader(name, port))
