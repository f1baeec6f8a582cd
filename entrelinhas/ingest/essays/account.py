"""Counts what became of one file's essays, and words what a teacher must be told."""

from collections.abc import Collection

from entrelinhas.errors import located
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.file import File
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.school.upload import Entry, Upload
from entrelinhas.translation import Message

MOST_MESSAGES = 10
OPENING = 90  # characters
DOUBTFUL = Message(
    "{cause}, so its student is left for you to settle. `entrelinhas students doubts` lists it."
)


class Account:
    def __init__(self, upload: Upload, file: File) -> None:
        self._upload, self._file, self._outcome = upload, file, Outcome()
        self.ids = self._outcome.ids
        self.apart: list[int] = []
        """The essays that the teacher wants to replace none, or to stay as they are."""
        self.moved = 0
        self.regraded: set[int] = set()
        self._unchanged: set[int | None] = set()
        self._waiting = 0

    def add(self, batch: list[SourceEssay]) -> None:
        outcome = self._outcome
        for essay in filter(lambda essay: essay.state, batch):
            outcome.added += essay.state == "new"
            outcome.updated += essay.state in ("version", "updated")
            outcome.removed += essay.state == "removed"
            outcome.held += essay.state == "other_theme"
            if essay.state in ("unchanged", "other_theme"):
                self._unchanged.add(essay.essay_id)
            if essay.essay_id and essay.state != "skipped":
                self.ids.append(essay.essay_id)
            if essay.essay_id and essay.choice.action in ("add", "skip"):
                self.apart.append(essay.essay_id)
            if essay.is_stored:
                self._tell_of(essay)
            if self._upload.choices is not None and essay.state:
                opening = " ".join((f"{essay.title or ''} {essay.text}"[:OPENING]).split())
                outcome.entries.append(
                    Entry(
                        essay.place, essay.state, essay.essay_id, essay.written_name, opening, essay.left_out
                    )
                )

    def count_as_versions(self, essay_ids: Collection[int]) -> None:
        outcome, linked = self._outcome, set(essay_ids)
        outcome.added -= len(linked)
        outcome.updated += len(linked)
        outcome.entries = [
            each._replace(state="version") if each.essay_id in linked else each for each in outcome.entries
        ]

    def close(self) -> Outcome:
        outcome, file = self._outcome, self._file
        outcome.unchanged = len(self._unchanged - self.regraded)
        outcome.updated += len(self._unchanged & self.regraded)
        outcome.entries = [
            each._replace(state="updated")
            if each.state == "unchanged" and each.essay_id in self.regraded
            else each
            for each in outcome.entries
        ]
        if (more := self._waiting - MOST_MESSAGES) > 0:
            outcome.problems.append(
                Message("{file}: {more} more essays wait for their prompts.", file=file, more=more)
            )
        if self.moved:
            outcome.notes.append(f"{file}: moved here from another theme: {self.moved}.")
        if outcome.held and self._upload.origin == "source":
            outcome.problems.append(
                f"{file}: left under the theme that they were loaded with: {outcome.held}."
            )
        return outcome

    def _tell_of(self, essay: SourceEssay) -> None:
        outcome = self._outcome
        if essay.prompt_id is None:
            self._waiting += 1
            outcome.problems += [essay.why_it_waits] * (self._waiting <= MOST_MESSAGES)
        # A preview shows the doubts itself.
        if essay.doubt and self._upload.choices is None:
            # A file's name that is merely odd is no failure.
            is_failure = essay.doubt.reason != "unclear" or self._upload.origin == "source"
            told = located(essay.place, DOUBTFUL.filled(cause=essay.doubt.cause))
            (outcome.problems if is_failure else outcome.notes).append(told)
        elif essay.listed_name and essay.state == "new":
            outcome.notes.append(f"{essay.place}: {essay.written_name} is taken for {essay.listed_name}.")
