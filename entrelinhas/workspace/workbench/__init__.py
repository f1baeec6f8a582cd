"""The workspace as the pages and the JSON API use it."""

from entrelinhas.queries import workbench as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.settings import Settings
from entrelinhas.workspace.commands.base import lookup
from entrelinhas.workspace.facade import Workspace
from entrelinhas.workspace.service import upgrades, work
from entrelinhas.workspace.session import LeaveToWorkers
from entrelinhas.workspace.workbench.books import BooksParts
from entrelinhas.workspace.workbench.grading import GradingParts
from entrelinhas.workspace.workbench.reading import ReadingParts
from entrelinhas.workspace.workbench.results import ResultsParts
from entrelinhas.workspace.workbench.school import SchoolParts


class Workbench(Workspace[Rows], SchoolParts, GradingParts, ResultsParts, BooksParts, ReadingParts):
    """It leaves all work to the workers. Besides the commands, it has the parts that pages are made of."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(lambda rows: rows, LeaveToWorkers(), **settings.model_dump())

    def wait_for_work(self, seconds: float) -> None:
        """For a download, which has no page on which to show progress."""
        self.runner = LeaveToWorkers(seconds)

    counts = lookup(queries.counts)
    state = lookup(queries.state)
    stages = lookup(work.stage_counts)
    standing = lookup(upgrades.standing)
    standings = lookup(upgrades.standings)
