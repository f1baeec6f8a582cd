"""The command line: it parses, calls the workspace, and shows the rows."""

import atexit
import gc
import logging
import os
import sys
from typing import Annotated

from entrelinhas.discovery import modules_in, uncollected

with uncollected():
    import typer

    from entrelinhas.cli.commands import DatabaseUrl, Home, app
    from entrelinhas.cli.output import say

    modules_in(__name__)

__all__ = ["app", "main"]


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
        say(record.getMessage())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write a redirected stream in its legacy code page, and alter line ends.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")  # type: ignore[union-attr]
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
    log = logging.getLogger("entrelinhas")
    log.setLevel(logging.INFO)
    log.addHandler(_Messages())
    # Python's last search for garbage would go through all of torch, for memory that is about to be freed.
    atexit.register(gc.freeze)
    # On Windows, Typer would put files in place of escrav* and variables in place of LIKE '%path%'.
    app(prog_name="entrelinhas", windows_expand_args=False)
