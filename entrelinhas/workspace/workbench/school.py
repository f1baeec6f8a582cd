"""Parts for classes, assignments and uploads."""

from entrelinhas.queries.rows import Rows
from entrelinhas.queries.school import assignments, classes
from entrelinhas.queries.school import uploads as upload_queries
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.essays import loading, names
from entrelinhas.workspace.essays import themes as theme_parts
from entrelinhas.workspace.school import uploads


class SchoolParts(Commands[Rows]):
    destination = method(loading.destination)
    preview = method(uploads.preview)
    load_essays = method(loading.load_essays)
    note_problems = method(uploads.note_problems)
    find_student = method(names.find_student)
    class_rows = lookup(classes.class_rows)
    student_rows = lookup(classes.student_rows)
    assignment_rows = lookup(assignments.assignment_rows)
    assignment_row = lookup(assignments.assignment_row)
    assigned_classes = lookup(assignments.assigned_classes)
    upload_rows = lookup(upload_queries.upload_rows)
    placed_essays = lookup(upload_queries.placed_essays)
    themes = method(theme_parts.themes)
    count_doubts = lookup(upload_queries.count_doubts)
