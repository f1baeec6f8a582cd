"""Makes a command of a function that takes a workspace and returns rows, and adds the shared options."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import psycopg
import typer

from entrelinhas.analysis.patterns.choices import Measure, Pooling, Unit
from entrelinhas.cli.output import Format, say, show
from entrelinhas.cli.sections import Sectioned
from entrelinhas.errors import EntrelinhasError, UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.faults import database_error
from entrelinhas.workspace import Workspace as GenericWorkspace
from entrelinhas.workspace.books.method import Method

Workspace = GenericWorkspace[Rows]
Command = TypeVar("Command", bound=Callable[..., Rows | None])

PREVIEW_ROWS = 25

Home = Annotated[Path | None, typer.Option(help="The workspace folder.", rich_help_panel="Workspace")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(help="An external Postgres, instead of the embedded one.", rich_help_panel="Workspace"),
]
Limit = Annotated[int | None, typer.Option(min=0, help="The most rows to show; 0 for all.")]
Where = Annotated[
    list[str] | None,
    typer.Option(help="Only these: author=NAME, year=1860..1880, chapter=3..7, speech=yes. Repeatable."),
]


def _method(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Method")


METHOD_OPTIONS = {
    "unit": Annotated[Unit, _method("What is compared.")],
    "size": Annotated[int | None, _method("Tokens in a window: odd, from 3 (the default) to 21.")],
    "threshold": Annotated[
        float | None, _method("The lowest cosine, or the greatest distance, that is similar.")
    ],
    "share": Annotated[
        float | None, _method("Set the threshold to keep this share of the pairs, such as 0.01.")
    ],
    "measure": Annotated[Measure, _method("How two vectors are compared.")],
    "pooling": Annotated[Pooling, _method("How a window's words become one vector.")],
    "layer": Annotated[str | None, _method("The encoder's layer, or last4 for the mean of the last four.")],
    "same_pos": Annotated[bool, _method("Aligned words must agree in part of speech.", "--same-pos")],
    "where": Where,
}


def parse_pairs(given: list[str] | None, usage: str) -> dict[str, str]:
    """A repeated option of the form NAME=VALUE."""
    if not all("=" in each for each in given or []):
        raise UsageError(usage)
    return dict(each.split("=", 1) for each in given or [])


def group(help: str, **options: Any) -> typer.Typer:
    # A traceback's local variables could hold an essay or a password.
    options = {"no_args_is_help": True, "add_completion": False, "pretty_exceptions_enable": False} | options
    return typer.Typer(help=help, **options)


app = group(
    "Grade ENEM essays and mine patterns of discourse in novels. Results are kept in Postgres.", cls=Sectioned
)
ingest = group("Load essays or books.")
train = group("Queue the training of a model.")
export = group("Write files for other tools.")
for _name, _group in (("ingest", ingest), ("train", train), ("export", export)):
    app.add_typer(_group, name=_name)


def command(register: Callable[[Any], Any], preview: bool = False) -> Callable[[Command], Command]:
    """The function's `**options` become the method's options. With `preview`, tables are cut short."""

    def decorate(function: Command) -> Command:
        def run(
            context: typer.Context, format: Format, home: Path | None, database_url: str | None, **given: Any
        ) -> None:
            if context.invoked_subcommand:
                return
            is_preview = preview and format == "table" and given["limit"] is None
            if is_preview:
                given["limit"] = PREVIEW_ROWS + 1
            place = {
                "home": home or context.obj["home"],
                "database_url": database_url or context.obj["database_url"],
            }
            if (rows := _call(function, place, given)) is not None:
                show(rows, format, PREVIEW_ROWS if is_preview else None)
                raise typer.Exit(1 if rows.problems else 0)

        run.__name__, run.__doc__ = function.__name__, function.__doc__
        run.__signature__ = signature = _signature(function)  # type: ignore[attr-defined]
        run.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
        register(run)
        return function

    return decorate


def _call(function: Callable[..., Rows | None], place: dict[str, Any], given: dict[str, Any]) -> Rows | None:
    try:
        with Workspace(lambda rows: rows, **place) as workspace:
            return function(workspace, **given)
    except BrokenPipeError:
        raise
    except (EntrelinhasError, OSError) as error:
        say(f"Error: {error}")
        raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
    except psycopg.Error as error:
        say(f"Error: {database_error(error)}")
        raise typer.Exit(1) from None


def _signature(function: Callable[..., object]) -> inspect.Signature:
    def option(name: str, annotation: object, default: object = inspect.Parameter.empty) -> inspect.Parameter:
        return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)

    options = [option("context", typer.Context)]
    for own in [*inspect.signature(function).parameters.values()][1:]:
        if own.kind is own.VAR_KEYWORD:
            options += [option(name, kind, getattr(Method, name)) for name, kind in METHOD_OPTIONS.items()]
        else:
            options.append(option(own.name, own.annotation, own.default))
    options.append(option("format", Annotated[Format, typer.Option(help="How to print the rows.")], "table"))
    return inspect.Signature(
        [*options, option("home", Home, None), option("database_url", DatabaseUrl, None)]
    )
