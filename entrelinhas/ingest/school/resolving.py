"""Gives the essays of one file their prompts, classes, assignments and students."""

from functools import cache, partial

from entrelinhas.ingest.essays.prompts import store_prompt
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.school import classes, placement
from entrelinhas.ingest.school.classes import Class
from entrelinhas.ingest.school.identity import Pupil, identify, student_called
from entrelinhas.ingest.school.rosters import Doubt, Member, Roster, read_roster
from entrelinhas.ingest.school.students import Student, parse_student
from entrelinhas.ingest.school.upload import Upload
from entrelinhas.schema.database import Connection


class Resolver:
    """For one batch: what it has found may be dropped afterwards, if no essay stays under it."""

    def __init__(self, connection: Connection, upload: Upload, batch: list[SourceEssay]) -> None:
        self._connection, self._upload, self._batch = connection, upload, batch
        self._same_texts = classes.holding(connection, [essay.sha256 for essay in batch if essay.text])
        self._prompt_id = cache(partial(store_prompt, connection))
        self._class = cache(self._find_class)
        self._roster = cache(self._read_roster)
        self._by_id = cache(partial(classes.by_id, connection))
        self._assignments: dict[tuple[int, int | None, int | None], tuple[int, int]] = {}
        self._familiar = {class_id for class_id in self._same_texts.values() if class_id}
        self._guesses: dict[tuple[Student | None, int | None], str | None] = {}

    def place(self) -> None:
        # The dated come first, so that a blank date does not make a class of another year.
        for essay in sorted(self._batch, key=lambda each: each.written_on is None):
            self._put_in(essay, self._class_of(essay))
            if essay.prompt:
                self._assign(essay, self._prompt_id(essay.prompt))

    def name_authors(self) -> None:
        """A removed student is not written down again."""
        kept = [each for each in self._batch if not each.was_removed]
        unsettled = [each for each in kept if not self._settle(each)]
        pupils = [(each.student, each.class_id) for each in unsettled if each.student]
        known = identify(self._connection, pupils, self._consult)
        for essay in unsettled:
            found = known[essay.student, essay.class_id] if essay.student else None
            if isinstance(found, int):
                essay.student_id = found
                essay.listed_name = self._guesses.get((essay.student, essay.class_id))
            elif found or (essay.path and self._roster(essay.class_id).is_closed):
                essay.doubt = found or Doubt("unnamed")
        for essay in kept:
            if not essay.class_id and essay.choice.school_class is None:
                self._infer_class(essay)

    def _class_of(self, essay: SourceEssay) -> Class | None:
        destination, chosen = self._upload.destination, essay.choice.school_class
        if isinstance(chosen, int):
            return self._by_id(chosen)
        default = self._by_id(destination.class_id) if destination.class_id else None
        school = destination.school or (default and default.school) or essay.school
        year = destination.year or (default and default.year) or essay.year
        if chosen is not None:
            return self._class(chosen, school, year, True) if chosen else None
        if essay.class_name:
            # What a student wrote in a heading makes no class beside the one that the teacher named.
            is_free = not (essay.path and (default or destination.class_name))
            is_own_word = essay.path and not destination.school
            if is_own_word and school and (found := self._class(essay.class_name, None, year, False)):
                school = school if found.school else None
            if found := self._class(essay.class_name, school, year, is_free):
                return found
        if default or not destination.class_name:
            return default
        return self._class(destination.class_name, school, year, True)

    def _find_class(self, name: str, school: str | None, year: int | None, may_add: bool) -> Class | None:
        found = classes.find(self._connection, name, school, year, self._upload.class_ids, self._familiar)
        if found := found or (classes.add(self._connection, name, school, year) if may_add else None):
            self._familiar.add(found.class_id)
        return found

    @staticmethod
    def _put_in(essay: SourceEssay, found: Class | None) -> None:
        essay.class_id, essay.class_name = (found.class_id, found.name) if found else (None, None)

    def _assign(self, essay: SourceEssay, prompt_id: int) -> None:
        day = essay.written_on
        if (key := (prompt_id, essay.class_id, day.year if day else None)) not in self._assignments:
            chosen = self._upload.destination.assignment_id
            self._assignments[key] = placement.assignment_for(
                self._connection, prompt_id, essay.class_id, day, chosen
            )
        essay.assignment_id, essay.prompt_id = self._assignments[key]

    def _settle(self, essay: SourceEssay) -> bool:
        """Whether the teacher's choice, or a document's doubtful name, has decided the matter."""
        chosen = essay.choice.student
        if isinstance(chosen, int):
            essay.student_id = student_called(self._connection, chosen, essay.written_name)
        elif chosen and (student := parse_student({"student": chosen})):
            pupil = (student, essay.class_id)
            found = identify(self._connection, [pupil])[pupil]
            essay.student_id, essay.doubt = (found, None) if isinstance(found, int) else (None, found)
        elif chosen is None and essay.path and not essay.student:
            return self._settle_by_path(essay, essay.path)
        if isinstance(chosen, int) or chosen == "":
            essay.doubt = None
        return chosen is not None

    def _settle_by_path(self, essay: SourceEssay, path: str) -> bool:
        roster, doubt = self._roster(essay.class_id), essay.doubt
        if doubt and doubt.reason == "conflict":
            found = [roster.match(name) for name in str(doubt.written_name).split(" / ")]
            ids = [each.student_id for each in found if isinstance(each, Member)]
            essay.doubt = doubt._replace(candidate_ids=ids)
        elif match := roster.named_in(path) or (doubt and roster.match(str(doubt.written_name))):
            essay.student_id, essay.doubt = (
                (match.student_id, None) if isinstance(match, Member) else (None, match)
            )
        return bool(essay.student_id or essay.doubt)

    def _consult(self, pupil: Pupil) -> Member | Doubt | None:
        student, roster = pupil[0], self._roster(pupil[1])
        if student.name:
            if isinstance(found := roster.match(student.name, student.email, student.enrolment), Member):
                self._guesses[pupil] = found.name
            return found
        if not roster.is_closed:
            return None
        # An address such as ana.souza@escola may be of somebody who was listed by name alone.
        member = roster.named_in(student.label.partition("@")[0])
        return member if member and not member.email else Doubt("unlisted", student.label)

    def _infer_class(self, essay: SourceEssay) -> None:
        """The student's only class, or that of an assignment whose roster would show a stranger up."""
        roster = self._roster(None)
        own = (each.class_ids for each in roster.members if each.student_id == essay.student_id)
        if len(class_ids := next(own, self._upload.class_ids if roster.is_closed else [])) == 1:
            self._put_in(essay, self._by_id(class_ids[0]))

    def _read_roster(self, class_id: int | None) -> Roster:
        class_ids = [class_id] if class_id else self._upload.class_ids
        roster = read_roster(self._connection, class_ids, self._upload.upload_id, [*self._same_texts])
        if roster.is_closed:
            return roster
        # Beside Maria Silva's own row, a Mário Silva is a newcomer rather than a slip.
        present = {
            each.student.name_key for each in self._batch if each.student and each.class_id == class_id
        }
        return roster._replace(
            members=[each for each in roster.members if not class_id or each.name_key not in present]
        )
