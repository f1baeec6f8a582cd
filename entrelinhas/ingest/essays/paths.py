"""The forms of a class's name, and the patterns in which users say what a path holds."""

import re

from entrelinhas.errors import UsageError
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.file import File

CLASS = (
    r"(?i:turma)[ _-]*\w[\wº°ª -]{0,11}|\d[º°ª] ?(?i:ano|s[ée]rie)|"
    r"\d[º°ªo]? ?(?i:ano|s[ée]rie)?[ _-]?(?:EM ?)?[A-Z]"
)
NUMBERED_CLASS = r"(?!(?:19|20)\d\d)[1-9]\d{2,3}[A-Z]?"
"""Such as 301, but not a year."""
NEVER_IN_A_NAME = {"o", "a", "os", "as", "no", "na", "nos", "nas", "em", "para", "sobre", "um", "uma", "the"}
PATH_FIELDS = ("student", "email", "enrolment", "class", "date", "prompt")


def compile_path_pattern(pattern: str) -> re.Pattern[str]:
    """A pattern such as {class}/{student}, for the end of a path without its extension."""
    pieces = re.split(r"\{(\w*)\}", re.sub(r"\.\w{3,4}$", "", pattern))
    names = [LAYOUT.assign([name]).get(name) for name in pieces[1::2]]
    if not names or len(set(names)) < len(names) or not set(names) <= set(PATH_FIELDS):
        raise UsageError(
            f'Write --path-pattern like "{{class}}/{{student}}", from: {", ".join(PATH_FIELDS)}.'
        )
    pieces[::2] = [re.escape(each).replace(r"\*", "[^/]*?") for each in pieces[::2]]
    pieces[1::2] = [f"(?P<{name}>[^/]+?)" for name in names]
    return re.compile(f"(?:^|/){''.join(pieces)}$", re.IGNORECASE)


def match_path(file: File, pattern: str) -> dict[str, str]:
    match = compile_path_pattern(pattern).search(file.origin.replace("\\", "/")[: -len(file.suffix)])
    return match.groupdict() if match else {}
