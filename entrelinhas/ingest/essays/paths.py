"""What a document's path says of its student and class."""

import re
from itertools import dropwhile
from pathlib import PurePath

from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.file import File
from entrelinhas.ingest.school.students import EMAIL

CLASS = (
    r"(?i:turma)[ _-]*\w[\wº°ª -]{0,11}|\d[º°ª] ?(?i:ano|s[ée]rie)|"
    r"\d[º°ªo]? ?(?i:ano|s[ée]rie)?[ _-]?(?:EM ?)?[A-Z]"
)
NUMBERED_CLASS = r"(?!(?:19|20)\d\d)[1-9]\d{2,3}[A-Z]?"
"""Such as 301, but not a year."""
# Folded words that a file's name has beside its student's.
NOISE = re.compile(
    "redacao|redacoes|essays?|texto?|doc|documento?|arquivo|file|final|copia|copy|versao|tema|semana|week|enem|"
    "alun[oa]|student|nov[oa]|new|corrigida|revisada|rascunho|teste?|exemplo|sample|sem|titulo|untitled|scan|"
    "entrega|atividade|turma"
)
PARTICLES = ("de", "da", "do", "das", "dos", "e")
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


def guess_from_path(file: File) -> dict[str, str]:
    *folders, _ = file.parts
    nearest = PurePath(file.origin).parts[-3:-1]
    classes = [each for form in (NUMBERED_CLASS, CLASS) for each in nearest if re.fullmatch(form, each)]
    fields = {"class": classes[-1]} if classes else {}
    for part in (file.stem, *folders[-1:]):
        if email := EMAIL.search(part):
            return fields | {"email": email[0]}
        # One word may as well name a folder's subject as a person.
        if name := _name_in(part, fewest_words=1 if part == file.stem else 2):
            return fields | {"student": name}
    return fields


def _name_in(part: str, fewest_words: int) -> str | None:
    words = [
        word
        for word in re.split(r"[\s_.,()-]+", part)
        if word.replace("'", "").isalpha() and not NOISE.fullmatch(fold(word))
    ]
    words = [*dropwhile(lambda word: word.lower() in PARTICLES, words)]
    if (
        fewest_words <= len(words) <= 6
        and len(words[0]) > 2
        and NEVER_IN_A_NAME.isdisjoint(map(str.lower, words))
    ):
        return " ".join(word if word in PARTICLES else word.title() for word in words)
    return None
