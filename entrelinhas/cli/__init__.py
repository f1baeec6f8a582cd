"""The command line: it parses, calls the workspace, and shows the rows."""

import logging
import os
import sys
from typing import Annotated

import typer

from entrelinhas.cli.commands import DatabaseUrl, Home, app
from entrelinhas.discovery import modules_in

__all__ = ["app", "main"]

modules_in(__name__)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("entrelinhas"))
        raise typer.Exit


@app.callback()
def _before_the_command(
    context: typer.Context,
    home: Home = None,
    database_url: DatabaseUrl = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    context.obj = {"home": home, "database_url": database_url}


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from entrelinhas.cli.output import say

        say(record.getMessage())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write a redirected stream in its legacy code page.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    log = logging.getLogger("entrelinhas")
    log.setLevel(logging.INFO)
    log.addHandler(_Messages())
    app(prog_name="entrelinhas")
