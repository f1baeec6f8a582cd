"""What a document's path says of its student and class, read beside the other paths of its upload."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile
from pathlib import PurePath
from typing import NamedTuple

from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.ingest.essays.answer_sheet.names import NEVER_IN_A_NAME, is_given_name, is_surname
from entrelinhas.ingest.file import SENT, File
from entrelinhas.ingest.school.classes import CLASS, NUMBERED_CLASS
from entrelinhas.ingest.school.names import PARTICLES
from entrelinhas.ingest.school.students import EMAIL

# Folded words that a file's name has beside its student's.
NOISE = re.compile(
    "redacao|redacoes|essays?|textos?|docs?|docx|pdf|documentos?|arquivos?|files?|final|copia|copy|versao|version|"
    "tema|semana|week|enem|alun[oa]s?|students?|nov[oa]|new|corrigida|revisada|rascunho|teste?|exemplo|sample|"
    "sem|titulo|untitled|scan|entregas?|atividades?|turma|dissertacao|dissertativ[oa]|argumentativ[oa]|producao|"
    "textual|trabalhos?|tarefas?|prova|avaliacao|simulado|portugues|minha|meu|reescrita|bimestre|trimestre|"
    "submitted|working|work|enviados|responses|respostas|pergunta|question|classroom|downloads?|onlinetext|word"
)
MOODLE = re.compile(r"(?:[^/]*\d[^/-]*-)?([^/]+?)_\d+_assign(?:submission|feedback)")
TEAMS = re.compile(r"(?i)(?:^|/)(?:submitted files|working files|arquivos (?:enviados|de trabalho))/([^/]+)/")
# Google Forms ends the name of an upload with " - " and its sender's name, and Microsoft Forms with "_".
FORMS = re.compile(r"(?i)(?:\(file responses\)|(?:^|/)(?:question|pergunta)[ \d]*)/[^/]*(?: - |_)([^/_]+)$")
CLASS_IN_A_NAME = re.compile(
    r"(?<![^\W_])((?i:turma)[ _-]*\w[º°ª]?[A-Z\d]{0,3}|[1-9][º°ªo]?[ _]?(?:(?i:ano|s[ée]rie)[ _]?)?[A-Z]|"
    r"[1-9][º°ª] ?(?i:ano|s[ée]rie)|[1-3][a-f])(?![^\W_])"
)
TECHNOLOGY = re.compile("[2-6]G|[48]K")
SEPARATOR = re.compile(r"[ _][-–—]+[ _]?|[-–—]+[ _]|[()\[\];|]")
SPACED_NAME = re.compile(r"[A-ZÀ-Ý][^\W\d_]+ (?:d[aeo]s? )?[A-ZÀ-Ý][^\W\d_]")
TEACHER = re.compile(r"(?i)prof(\b|essor|[aª]\b)")
LONGEST_NAME = 9  # words


class Clues(NamedTuple):
    student: str | None = None
    is_sure: bool = False
    """Whether it is surely a person's name."""
    email: str | None = None
    class_name: str | None = None


class FileNames:
    """What most paths of an upload share is its title or its teacher, and what varies is the student."""

    def __init__(self, files: Iterable[File] = ()) -> None:
        paths = [_parts(each) for each in files]
        self._count = len(paths)
        self._pieces = Counter(
            key for path in paths for key in {fold("".join(each)) for each in _pieces(path)}
        )
        self._words = Counter(
            key for path in paths for key in {fold(w) for each in _pieces(path) for w in each}
        )

    def read(self, file: File, theme: str = "", text: str = "") -> Clues:
        """A word of the theme, or one that the essay has in small letters, is not taken for a name."""
        parts = _parts(file)
        path, class_name = "/".join(parts), _class_of(file, parts)
        if email := EMAIL.search(" ".join(parts[-2:])):
            return Clues(email=email[0], class_name=class_name)
        for layout in (MOODLE, TEAMS, FORMS):
            if (match := layout.search(path)) and (words := _words(match[1])):
                return Clues(_spelt(words), True, class_name=class_name)
        subject = {*map(fold, theme.split())}
        common = subject | {fold(word) for word in re.findall(r"\w+", text) if word.islower()}
        named = [
            (self._rank(words, piece), words)
            for at, part in reversed([*enumerate(parts)])
            for piece in _pieces([part])
            if _may_be_a_name(words := self._trimmed(piece, subject), common)
            # One word may as well name a folder's subject as a person.
            if at == len(parts) - 1 or len(words) > 1 or is_given_name(words[0])
            if is_given_name(words[0]) or not self._is_title(piece)
        ]
        if not named:
            return Clues(class_name=class_name)
        rank, words = max(named, key=lambda each: each[0])
        has_rival = any(each == rank and _spelt(other) != _spelt(words) for each, other in named)
        is_sure = (is_given_name(words[0]) or len(words) > 1) and not has_rival
        return Clues(_spelt(words), is_sure, class_name=class_name)

    def _rank(self, words: list[str], piece: list[str]) -> tuple[bool, ...]:
        is_personal = is_given_name(words[0]) or any(map(is_surname, words[1:]))
        varies = not self._is_shared(self._pieces, "".join(piece))
        return varies and (is_personal or (len(words) > 1 and self._count > 2)), is_personal, len(words) > 1

    def _trimmed(self, piece: list[str], subject: set[str]) -> list[str]:
        def is_filling(word: str) -> bool:
            is_shared = self._is_shared(self._words, word) and not self._is_shared(
                self._pieces, "".join(piece)
            )
            return (is_shared or fold(word) in subject or _is_small(word)) and not is_given_name(word)

        words = [*dropwhile(is_filling, (each for each in piece if not NOISE.fullmatch(fold(each))))]
        if words and words[0].istitle() and is_given_name(words[0]) and any(map(str.istitle, words[1:])):
            words = [*takewhile(lambda word: not word.islower() or word in PARTICLES, words)]
        while len(words) > 1 and not is_surname(last := words[-1]):
            is_title = fold(last) in subject or (self._count > 2 and self._is_shared(self._words, last))
            if not (last.lower() in PARTICLES or (is_title and len(words) > 2)):
                break
            words.pop()
        return words

    def _is_title(self, piece: list[str]) -> bool:
        """Two files alone may be one student's."""
        return self._count > 2 and self._is_shared(self._pieces, "".join(piece))

    def _is_shared(self, counts: Counter[str], text: str) -> bool:
        return counts[fold(text)] > max(1, self._count / 2)


def _parts(file: File) -> list[str]:
    return [clean_line(each) for each in (*file.parts[-5:-1], file.stem)]


def _class_of(file: File, parts: list[str]) -> str | None:
    """The nearest folder that is called like a class, or else a class in the file's own name."""
    around = PurePath(file.origin).parts[file.origin.startswith(SENT) : -1][-2:]
    folders = [*parts[:-1], *(clean_line(each).removesuffix(".zip") for each in around)]
    found = [each for form in (NUMBERED_CLASS, CLASS) for each in folders if re.fullmatch(form, each)]
    within = [
        each for part in parts for each in CLASS_IN_A_NAME.findall(part) if not TECHNOLOGY.fullmatch(each)
    ]
    return next(reversed(found or [each.replace("_", " ") for each in within]), None)


def _pieces(parts: list[str]) -> Iterator[list[str]]:
    for part in parts:
        # Beside a name that has spaces, an underscore parts it from a title.
        marked = CLASS_IN_A_NAME.sub("|", part).replace("_", "|" if SPACED_NAME.search(part) else "_")
        yield from (_words(each) for each in SEPARATOR.split(marked) if not TEACHER.match(each.strip()))


def _words(piece: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-zà-ÿ]{2})(?=[A-ZÀ-Ý][a-zà-ÿ])|\d+[º°ª]?|\bn[º°]", " ", piece)
    return [word for word in re.split(r"[\s_.,-]+", spaced) if re.sub("['’]", "", word).isalpha()]


def _is_small(word: str) -> bool:
    return word.lower() in (*PARTICLES, *NEVER_IN_A_NAME)


def _may_be_a_name(words: list[str], common: set[str]) -> bool:
    if not 0 < len(words) <= LONGEST_NAME:
        return False
    if is_given_name(words[0]):
        # A capital alone is an initial.
        return NEVER_IN_A_NAME.isdisjoint(word.lower() for word in words if not re.fullmatch("[A-Z]", word))
    own = [word for word in words if word.lower() not in PARTICLES and not is_surname(word)]
    return len(words[0]) > 2 and not any(map(_is_small, own)) and common.isdisjoint(map(fold, own))


def _spelt(words: list[str]) -> str:
    spelt = (word.lower() if word.lower() in PARTICLES else word.title() for word in words)
    return " ".join(f"{word}." if len(word) == 1 and word.isupper() else word for word in spelt)
