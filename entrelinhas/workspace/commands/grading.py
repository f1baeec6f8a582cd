"""What a teacher says of an essay."""

from entrelinhas.workspace.commands.base import Commands, T, change, command
from entrelinhas.workspace.essays import marks, results, teachers


class Grading(Commands[T]):
    explain = command(results.explain)
    copies = command(results.copies)
    mark = change(teachers.mark)
    calibrate = change(teachers.calibrate)
    disagreements = command(teachers.disagreements)
    marks_list = command(marks.marks_list)
    marks_add = change(marks.marks_add)
    marks_dismiss = change(marks.marks_dismiss)
    marks_restore = change(marks.marks_restore)
