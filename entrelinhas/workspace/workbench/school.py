"""Parts for classes, assignments and uploads."""

from entrelinhas.queries import school
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.essays import loading, names
from entrelinhas.workspace.school import essays, uploads


class SchoolParts(Commands[Rows]):
    destination = method(loading.destination)
    preview = method(uploads.preview)
    load_essays = method(loading.load_essays)
    find_student = method(names.find_student)
    class_rows = lookup(school.classes)
    student_rows = lookup(school.students)
    assignment_rows = lookup(school.assignments)
    assigned_classes = lookup(school.assigned_classes)
    upload_rows = lookup(school.uploads)
    placed_essays = lookup(school.placed_essays)
    placed_essay = lookup(essays.placed_essay)
    count_doubts = lookup(school.count_doubts)
