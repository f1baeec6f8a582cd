"""Recognises a student from one file to the next: by e-mail, then enrolment number, then name and class."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, field
from operator import attrgetter

from entrelinhas.errors import NotFoundError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.school.names import Likeness, likeness
from entrelinhas.ingest.school.rosters import Doubt, Member
from entrelinhas.ingest.school.students import Student
from entrelinhas.ingest.values import agree
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
COLUMNS = "student_id int4, name text, email text, enrolment text, name_key text"
IDENTIFIERS = ("email", "enrolment", "name_key")
_identifiers = attrgetter(*IDENTIFIERS)

Pupil = tuple[Student, int | None]
"""A student as a file gives them, and their class's id."""


def identify(
    connection: Connection,
    pupils: Sequence[Pupil],
    consult: Callable[[Pupil], Member | Doubt | None] = lambda _: None,
) -> dict[Pupil, int | Doubt]:
    """Each one's id. Known students gain the identifiers that they lacked.

    One whom nothing identifies is added, unless `consult` finds them on a roster or has a doubt.
    """
    if not pupils:
        return {}
    roll = _Roll()
    wanted = {name: [*filter(None, (getattr(each, name) for each, _ in pupils))] for name in IDENTIFIERS}
    for id_, *own, class_ids, aliases in connection.execute(SQL["candidates"], wanted):
        roll.load(id_, _Known(Student(*own), set(class_ids), [Student(*each) for each in aliases or ()]))
    # The best identified come first, so that the result does not depend on the order of the rows.
    ordered = sorted(dict.fromkeys(pupils), key=lambda each: (not each[0].email, not each[0].enrolment))
    found = {each: roll.place(each, consult) for each in ordered}
    final = roll.save(connection)
    return {
        pupil: final.get(each, each)
        if isinstance(each, int)
        else each._replace(candidate_ids=[final.get(id_, id_) for id_ in each.candidate_ids])
        for pupil, each in found.items()
    }


def student_called(connection: Connection, student_id: int, written_name: str | None) -> int:
    """A teacher has said that a name stands for this student. If it can mean no classmate, that is kept."""
    if not (found := connection.execute(SQL["classmates"], {"student_id": student_id}).fetchall()):
        raise NotFoundError(Message("There is no student {name!r}.", name=student_id))
    alike = {id_: like for id_, name in found if (like := likeness(written_name or "", name or ""))}
    if written_name and [*alike] == [student_id] and alike[student_id] < Likeness.SAME:
        alias = {"student_id": student_id, "name": written_name, "name_key": fold(written_name)}
        connection.execute(SQL["add_alias"], alias)
    return student_id


@dataclass
class _Known:
    student: Student
    class_ids: set[int] = field(default_factory=set)
    aliases: list[Student] = field(default_factory=list)

    def may_be(self, shared: str, student: Student, class_id: int | None) -> bool:
        is_classmate = class_id is None or not self.class_ids or class_id in self.class_ids
        return (is_classmate or shared != "name_key") and any(
            getattr(own, shared) == getattr(student, shared) and _may_be(shared, student, own)
            for own in (self.student, *self.aliases)
        )


class _Roll:
    """The students at hand. Those who are new have ids below zero until they are saved."""

    def __init__(self) -> None:
        self._known: dict[int, _Known] = {}
        self._stored: dict[int, Student] = {}
        self._index: dict[tuple[str, str | None], set[int]] = defaultdict(set)

    def load(self, id_: int, known: _Known) -> None:
        self._stored[id_] = known.student
        self._add(id_, known)

    def place(self, pupil: Pupil, consult: Callable[[Pupil], Member | Doubt | None]) -> int | Doubt:
        student, class_id = pupil
        if len(ids := self._find(student, class_id)) != 1:
            member = consult(pupil)
            if isinstance(member, Member):
                ids = [member.student_id]
                if member.student_id not in self._known:
                    self.load(member.student_id, _Known(Student(*member[1:5]), set(member.class_ids)))
            elif member or (ids and student.label == student.name_key):
                return member or Doubt("ambiguous", student.name, ids)
            else:
                ids = [-len(self._known) - 1]
        known = self._known.get(ids[0]) or _Known(student)
        known.student = Student(*(old or new for old, new in _side_by_side(known.student, student)))
        known.class_ids |= {class_id} if class_id else set()
        self._add(ids[0], known)
        return ids[0]

    def save(self, connection: Connection) -> dict[int, int]:
        """Returns the ids that the new ones got."""
        now = {id_: known.student for id_, known in self._known.items()}
        new = [id_ for id_ in now if id_ < 0]
        final = dict(zip(new, reserve_ids(connection, "student", len(new)), strict=True))
        copy_rows(connection, "student", COLUMNS, ((final[id_], *vars(now[id_]).values()) for id_ in new))
        changed = [(*astuple(now[id_]), id_) for id_, old in self._stored.items() if now[id_] != old]
        connection.cursor().executemany(SQL["update"], changed)
        return final

    def _add(self, id_: int, known: _Known) -> None:
        self._known[id_] = known
        for student in (known.student, *known.aliases):
            for name in IDENTIFIERS:
                if value := getattr(student, name):
                    self._index[name, value].add(id_)

    def _find(self, student: Student, class_id: int | None) -> list[int]:
        """Several, if nothing tells namesakes apart."""
        fitting: list[int] = []
        for name in IDENTIFIERS:
            ids = sorted(self._index.get((name, getattr(student, name)), ()))
            fitting = [id_ for id_ in ids if self._known[id_].may_be(name, student, class_id)]
            # Among namesakes, only a record that says exactly as much as this one is safe.
            exact = [id_ for id_ in fitting if self._says_as_much(self._known[id_], student, class_id)]
            if len(fitting) == 1 or len(exact) == 1:
                return exact or fitting
        return fitting

    @staticmethod
    def _says_as_much(known: _Known, student: Student, class_id: int | None) -> bool:
        is_same_class = class_id in known.class_ids if class_id else not known.class_ids
        return is_same_class and _identifiers(known.student) == _identifiers(student)


def _side_by_side(one: Student, other: Student) -> Iterator[tuple[str | None, str | None]]:
    return zip(vars(one).values(), vars(other).values(), strict=True)


def _may_be(shared: str, one: Student, other: Student) -> bool:
    if shared == "enrolment":
        # Two schools may use the same numbers.
        first_names = {fold(each.name.split()[0]) for each in (one, other) if each.name}
        return len(first_names) < 2 and (
            agree(one.email, other.email) or bool(one.name_key and one.name_key == other.name_key)
        )
    return shared == "email" or (agree(one.email, other.email) and agree(one.enrolment, other.enrolment))
