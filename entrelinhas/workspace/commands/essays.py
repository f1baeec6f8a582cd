"""Loading essays and looking after them."""

from entrelinhas.workspace.commands.base import Commands, T, change, command
from entrelinhas.workspace.essays import loading
from entrelinhas.workspace.school import assignments, classes, essays, rosters, students, uploads


class Essays(Commands[T]):
    ingest_essays = command(loading.ingest_essays)
    grade = command(loading.grade)
    essays_edit = change(essays.essays_edit)
    uploads_list = command(uploads.uploads_list)

    classes_list = command(classes.classes_list)
    classes_add = change(classes.classes_add)
    classes_edit = change(classes.classes_edit)
    classes_merge = change(classes.classes_merge)

    students_list = command(students.students_list)
    students_add = change(rosters.students_add)
    students_load = change(rosters.students_load)
    students_unlist = change(rosters.students_unlist)
    students_doubts = command(students.students_doubts)
    students_edit = change(students.students_edit)
    students_merge = change(students.students_merge)

    assignments_list = command(assignments.assignments_list)
    assignments_add = change(assignments.assignments_add)
    assignments_edit = change(assignments.assignments_edit)
    assignments_merge = change(assignments.assignments_merge)
