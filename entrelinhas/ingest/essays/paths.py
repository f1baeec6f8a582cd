"""The patterns in which users say what a path holds."""

import re

from entrelinhas.errors import UsageError
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.file import File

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
