"""Sets a name that no student has exactly against the students of a class."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from entrelinhas.ingest.school.names import Likeness, likeness, words_of
from entrelinhas.ingest.values import agree
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
# Past this, the workspace is a network's, and a name that comes with no class says too little.
MOST_IN_ALL_CLASSES = 2000
MOST_CANDIDATES = 5

Reason = Literal["ambiguous", "similar", "unlisted", "unnamed", "unclear", "conflict"]
REASONS: dict[Reason, Message] = {
    "ambiguous": Message("several students answer to {name!r}"),
    "similar": Message("{name!r} resembles a student's name, but is not the same"),
    "unlisted": Message("{name!r} is not on the class's roster"),
    "unnamed": Message("it names no student"),
    "unclear": Message("{name!r} may or may not be a student's name"),
    "conflict": Message("its heading and its file's name give different students: {name}"),
}


class Doubt(NamedTuple):
    reason: Reason
    written_name: str | None = None
    candidate_ids: Sequence[int] = ()

    @property
    def cause(self) -> Message:
        return REASONS[self.reason].filled(name=self.written_name or "")


class Member(NamedTuple):
    student_id: int
    name: str | None
    email: str | None
    enrolment: str | None
    name_key: str | None
    class_ids: list[int]
    is_listed: bool


class Roster(NamedTuple):
    members: list[Member]
    is_authors_class: bool
    """False where no class is known, and these are all the students whom a teacher has listed."""

    @property
    def is_closed(self) -> bool:
        """Whether a teacher has said who is in the class."""
        return self.is_authors_class and any(each.is_listed for each in self.members)

    def match(
        self, name: str, email: str | None = None, enrolment: str | None = None
    ) -> Member | Doubt | None:
        """None stands for a new student."""
        alike = [
            (found, each)
            for each in self.members
            if agree(email, each.email) and agree(enrolment, each.enrolment)
            if (found := likeness(name, each.name or ""))
        ]
        if not alike:
            return Doubt("unlisted", name) if self.is_closed else None
        alike.sort(key=lambda pair: -pair[0])
        (best, member), ids = alike[0], [each.student_id for _, each in alike[:MOST_CANDIDATES]]
        if len(alike) > 1 and alike[1][0] == best:
            return Doubt("ambiguous" if best > Likeness.SIMILAR else "similar", name, ids)
        # On a roster that nobody gave, a shorter name may be that of a classmate who has not written yet.
        is_only_one = self.is_closed and member.is_listed and (len(alike) == 1 or len(words_of(name)) > 1)
        if best == Likeness.SAME or (best == Likeness.SHORTENED and is_only_one):
            return member
        return Doubt("similar", name, ids)

    def named_in(self, path: str) -> Member | None:
        """The one student whose whole name is in the path, however it is spaced."""
        words = words_of(re.sub(r"[\d/()]", " ", path))
        runs = {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}
        found = [
            each
            for each in self.members
            if len(own := words_of(each.name or "")) > 1 and "".join(own) in runs
        ]
        return found[0] if len(found) == 1 else None


def read_roster(
    connection: Connection, class_ids: Collection[int], upload_id: int | None, essay_ids: list[int]
) -> Roster:
    """Without those who are on it only by this upload or these essays, whose names may be wrong."""
    known = {"class_ids": list(class_ids) or None, "upload_id": upload_id, "essay_ids": essay_ids}
    members = records(connection, Member, SQL["members"], limit=MOST_IN_ALL_CLASSES + 1, **known)
    return Roster(members if len(members) <= MOST_IN_ALL_CLASSES else [], bool(class_ids))
