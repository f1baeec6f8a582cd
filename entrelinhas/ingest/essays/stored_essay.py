"""An essay of the collection, as a load sets a file's essays against it."""

from datetime import date
from typing import Any, NamedTuple


class StoredEssay(NamedTuple):
    essay_id: int
    source_key: str
    sha256: str
    """Of the text that its file gave, which a teacher may have corrected since."""
    text: str
    metadata: dict[str, Any]
    corrected: list[str]
    """What a teacher has set: student, class, theme or date."""
    is_current: bool
    student_id: int | None
    class_id: int | None
    class_name: str | None
    prompt_id: int | None
    assignment_id: int | None
    written_on: date | None
    essay_file_id: int
    path: str
    student_name: str | None
    written_name: str | None
    """The name in its file, while its student is in doubt."""
