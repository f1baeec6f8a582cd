"""Parts for an essay's page, the queue and calibration."""

from entrelinhas.queries.essays import graded, listing, marks, names
from entrelinhas.queries.grading import grades, kin, queue
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, change, lookup, method
from entrelinhas.workspace.grading import calibration, rewrites
from entrelinhas.workspace.grading.desk import confirm
from entrelinhas.workspace.grading.desk import desk as essay_desk
from entrelinhas.workspace.grading.grades import known_name


class GradingParts(Commands[Rows]):
    essay = lookup(listing.listed_essay)
    graded_essay = lookup(graded.graded_essay)
    dismissed_marks = lookup(marks.dismissed)
    desk = lookup(essay_desk)
    confirm_grade = change(confirm)
    essay_pair = lookup(rewrites.pair)
    essay_kin = lookup(kin.of_essay)
    saved_essay = lookup(grades.saved)
    grader_name = lookup(known_name)
    graders = lookup(names.graders)
    collections = lookup(names.collections)

    count_graded_twice = lookup(grades.count_graded_twice)
    queue_place = lookup(queue.place)
    queue_assignments = lookup(queue.assignments)
    queue_assignment = lookup(queue.assignment)

    calibrations = lookup(grades.calibrations)
    uncalibrated_bias = lookup(grades.uncalibrated_bias)
    calibration_effect = method(calibration.calibration_effect)
