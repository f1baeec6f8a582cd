"""What a teacher says of an essay."""

from entrelinhas.workspace.commands.base import Commands, T, change, command
from entrelinhas.workspace.essays import marks, results
from entrelinhas.workspace.grading import calibration, comments, grades, likeness, rewrites


class Grading(Commands[T]):
    explain = command(results.explain)
    copies = command(likeness.copies)
    templates = command(likeness.templates)
    queue = command(grades.queue)
    mark = change(grades.mark)
    double_grade = change(grades.double_grade)
    disagreements = command(grades.disagreements)
    calibrate = change(calibration.calibrate)
    marks_list = command(marks.marks_list)
    marks_add = change(marks.marks_add)
    marks_dismiss = change(marks.marks_dismiss)
    marks_restore = change(marks.marks_restore)
    comments_list = command(comments.comments_list)
    comments_add = change(comments.comments_add)
    comments_remove = change(comments.comments_remove)
    comments_saved = command(comments.comments_saved)
    comments_save = change(comments.comments_save)
    comments_forget = change(comments.comments_forget)
    rewrites_list = command(rewrites.rewrites_list)
    rewrites_errors = command(rewrites.rewrites_errors)
    rewrites_link = change(rewrites.rewrites_link)
    rewrites_unlink = change(rewrites.rewrites_unlink)
