"""Commands for classes and their students."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.essays.options import CLASS_HELP, Into, OnlyClass, Student
from entrelinhas.queries.rows import Rows

classes = group("Add, rename and merge classes.")
students = group("Keep the classes' rosters, and rename or merge students.")
app.add_typer(classes, name="classes")
app.add_typer(students, name="students")

Class = Annotated[str, typer.Argument(metavar="CLASS", help=CLASS_HELP)]
Name = Annotated[str | None, typer.Option(help="The new name.")]
School = Annotated[str | None, typer.Option(help="The school.")]
Year = Annotated[int | None, typer.Option(help="The school year.")]


@command(classes.command("list"))
def list_classes(workspace: Workspace) -> Rows:
    """List the classes."""
    return workspace.classes_list()


@command(classes.command("add"))
def add_class(
    workspace: Workspace,
    name: Annotated[str, typer.Argument(help='Such as "3º A".')],
    school: School = None,
    year: Year = None,
) -> Rows:
    """Add a class, by default of this year."""
    return workspace.classes_add(name, school, year)


@command(classes.command("edit"))
def edit_class(
    workspace: Workspace, school_class: Class, name: Name = None, school: School = None, year: Year = None
) -> Rows:
    """Rename a class, or change its school or year."""
    return workspace.classes_edit(school_class, name, school, year)


@command(classes.command("merge"))
def merge_classes(workspace: Workspace, school_class: Class, into: Into) -> Rows:
    """Move a class's students, essays and assignments into another."""
    return workspace.classes_merge(school_class, into)


@command(students.command("list"))
def list_students(workspace: Workspace, class_name: OnlyClass = None) -> Rows:
    """List the students."""
    return workspace.students_list(class_name)


@command(students.command("add"))
def add_students(
    workspace: Workspace,
    class_name: Class,
    names: Annotated[list[str], typer.Argument(help="Each perhaps with an e-mail or enrolment number.")],
) -> Rows:
    """Put students on a class's roster."""
    return workspace.students_add(class_name, names)


@command(students.command())
def load(
    workspace: Workspace,
    path: Annotated[str, typer.Argument(help="A sheet, or a text file with a student on each line.")],
    class_name: Annotated[str | None, typer.Option("--class", help=CLASS_HELP)] = None,
    school: School = None,
    year: Year = None,
) -> Rows:
    """Load the roster of one class, or of all those that a sheet names."""
    return workspace.students_load(path, class_name, school, year)


@command(students.command())
def unlist(workspace: Workspace, student: Student, class_name: Class) -> Rows:
    """Take a student off a class's roster. Their essays stay."""
    return workspace.students_unlist(student, class_name)


@command(students.command())
def doubts(workspace: Workspace) -> Rows:
    """List the essays whose student you have yet to settle with `essays edit`."""
    return workspace.students_doubts()


@command(students.command("edit"))
def edit_student(
    workspace: Workspace,
    student: Student,
    name: Name = None,
    email: Annotated[str | None, typer.Option(help="The new e-mail.")] = None,
    enrolment: Annotated[str | None, typer.Option(help="The new enrolment number.")] = None,
) -> Rows:
    """Change a student's name, e-mail or enrolment number."""
    return workspace.students_edit(student, name, email, enrolment)


@command(students.command("merge"))
def merge_students(workspace: Workspace, student: Student, into: Into) -> Rows:
    """Give a student's essays to another, who is the same person."""
    return workspace.students_merge(student, into)
