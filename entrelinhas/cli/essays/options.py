"""The arguments and options that several commands for essays take."""

from typing import Annotated

import typer

from entrelinhas.reports import Language

CLASS_HELP = "A class's name, or id=7."

EssayId = Annotated[int, typer.Argument(help="The essay_id that `entrelinhas scores` shows.")]
Assignment = Annotated[str, typer.Argument(help="An assignment's id or theme.")]
Student = Annotated[str, typer.Argument(help="A student's name, e-mail or enrolment number, or id=7.")]
Into = Annotated[str, typer.Argument(help="The one that stays.")]
InLanguage = Annotated[Language, typer.Option("--language", "--lang", help="Portuguese or English.")]

OnlyCollection = Annotated[str | None, typer.Option(help="Only this collection.")]
OnlyAssignment = Annotated[str | None, typer.Option(help="Only this assignment: its id or its theme.")]
OnlyClass = Annotated[str | None, typer.Option("--class", help="Only this class: its name, or id=7.")]
OnlySchool = Annotated[str | None, typer.Option(help="Only this school.")]
OnlyStudent = Annotated[str | None, typer.Option(help="Only this student: a name, e-mail or number.")]
OnlyGrader = Annotated[str | None, typer.Option(help="Only this person's grades.")]
