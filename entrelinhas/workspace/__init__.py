"""The Python API. Each command is a method; a command of two words joins them with an underscore."""

from entrelinhas.workspace.analyses import Analyses
from entrelinhas.workspace.base import T
from entrelinhas.workspace.book_reports import BookReports
from entrelinhas.workspace.essay_reports import EssayReports
from entrelinhas.workspace.labels import Labels
from entrelinhas.workspace.neighbours import Neighbours
from entrelinhas.workspace.patterns import Patterns
from entrelinhas.workspace.projector import Projector
from entrelinhas.workspace.senses import Senses
from entrelinhas.workspace.sources import Sources
from entrelinhas.workspace.statistics import Statistics


class Workspace(
    EssayReports[T],
    Patterns[T],
    Labels[T],
    Neighbours[T],
    Senses[T],
    BookReports[T],
    Analyses[T],
    Projector[T],
    Statistics[T],
    Sources[T],
):
    """One database, and everything that can be done with it."""
