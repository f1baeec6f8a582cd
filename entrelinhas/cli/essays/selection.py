"""The options that choose essays."""

from typing import Annotated

import typer

OnlyAssignment = Annotated[str | None, typer.Option(help="Only this assignment: its id or its theme.")]
OnlyClass = Annotated[str | None, typer.Option("--class", help="Only this class: its name, or id=7.")]
OnlySchool = Annotated[str | None, typer.Option(help="Only this school.")]
OnlyStudent = Annotated[str | None, typer.Option(help="Only this student: a name, e-mail or number.")]
