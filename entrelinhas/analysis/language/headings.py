"""Finds what looks like the heading of a part or a chapter, on a line of its own or in mid-line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    PART = auto()  # SEGUNDA PARTE
    CHAPTER = auto()  # CAPÍTULO II
    ROMAN = auto()  # II
    ARABIC = auto()  # 2, unless it numbers a page
    NAMED = auto()  # EPÍLOGO
    CAPITALS = auto()  # any other short line in capitals
    SECTION = auto()  # the number of a stanza, or of a section inside a chapter
    TEXT = auto()


NUMBERED = (Kind.CHAPTER, Kind.ROMAN, Kind.ARABIC)


@dataclass
class Block:
    """A line, or the part of one that is before, in or after a heading."""

    start: int
    end: int
    paragraph: int
    kind: Kind
    number: int | None = None
    is_whole_line: bool = True

    def of(self, text: str) -> str:
        return text[self.start : self.end]


_LONGEST_HEADING = 250
_FIRST_TEN = [
    "primeir[oa]|um", "segund[oa]|dois", "terceir[oa]|três", "quart[oa]|quatro", "quint[oa]|cinco",
    "sext[oa]|seis", "s[eé]p?tim[oa]|sete", "oitav[oa]|oito", "non[oa]|nove", "d[eé]cim[oa]|dez",
]  # fmt: skip
_ORDINAL = f"(?i:{'|'.join(_FIRST_TEN)}|(?:[uú]ltim|[uú]nic|(?:un|duo)d[eé]cim|(?:vi|tri)g[eé]sim)[oa])"
_ROMAN = "[IVXLC]{1,9}"
_NUMBER = rf"(?P<number>{_ROMAN}|\d{{1,3}}|{_ORDINAL})\.?[ºª]?(?![\w'’])"
_TITLE = r"(?:\s*[-–—/:.]+\s*\S.*|\s+[^\sa-zà-ÿ,;].*|\s*[-–—/:.]*)"
_CAPITALS = r"[^a-zà-ÿ]*[A-ZÀ-Ý]{2}[^a-zà-ÿ]*"
_SHORT = r"(?![a-z])(?=.{,70}$)(?!.*:[-–—])"
_NAMES = (
    r"pr[oó]logo|ep[ií]logo|conclusão|pref[aá]cio|posf[aá]cio|introduc?ção|advert[eê]ncia|pre[aâ]mbulo|"
    r"pro[eê]mio|dedicat[oó]ria|ap[eê]ndice|notas|aos? leitor(?:es)?|p[oó]s-escrito|post-scriptum"
)
_OF_WHAT = r"(?i:\s+d[aeo]\s[^.,]{1,40})"
_LINES = [
    (Kind.PART, rf"{_SHORT}(?i:parte|livro|tomo|volume)\s+{_NUMBER}{_TITLE}"),
    (Kind.PART, rf"{_SHORT}(?!(?i:um)){_NUMBER}\s+(?i:parte|livro|tomo|volume){_TITLE}"),
    (Kind.CHAPTER, rf"C(?i:ap\w{{2,4}}lo|ap\.|anto)\s+{_NUMBER}(?:[ -]{_ORDINAL})?{_TITLE}"),
    (Kind.CHAPTER, r"C(?i:ap[ií]tulo)\s+(?P<number>[ivxl]{1,7}|[ABD-H])\.?"),
    (Kind.ROMAN, rf"(?=[A-Z])(?:{_NUMBER}\s(?i:carta))\.?"),
    (Kind.ROMAN, rf"C(?i:arta)\s{_NUMBER}"),
    (Kind.ROMAN, rf"(?:[-–—]\s*)?(?P<number>{_ROMAN})(?:\s*[-–—.]?|\s*[-–—/:]+\s*[^\sa-zà-ÿ].{{0,80}})"),
    (Kind.ROMAN, r"(?P<number>[IVXL](?: ?[IVXL]){1,7})"),
    (Kind.ROMAN, rf"(?P<number>{_ROMAN})(?:\.?\s{_CAPITALS}|(?<=\w\w)\.\s[^a-zà-ÿ][^.]{{0,60}})"),
    (Kind.ARABIC, r"(?P<number>\d{1,3})(?:\.?|\s*[-–—.]\s+[A-ZÀ-Ý][^.]{0,60})"),
    (Kind.NAMED, rf"(?=[A-Z])(?i:{_NAMES})(?:{_OF_WHAT}?[.:]?|\s*[-–—/:]\s*[^.]{{1,60}})"),
    (Kind.CAPITALS, rf"(?![-–—]|FIM\b)(?=.{{3,80}}$){_CAPITALS}(?<![,:])(?<!\.{{4}})"),
]
_LINE_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in _LINES]
# In mid-line only capitals set a heading apart from a mention: "como disse no capítulo XIV".
_IN_LINE = re.compile(
    rf"""
      (?<!\S)CAP[IÍ]TULO\ {_NUMBER}
      (?:[^a-zà-ÿ]{{0,150}}$
       | (?:\ ?[/–—-])?(?:\ (?!CAP[IÍ]TULO)[^\sa-zà-ÿ.…—–-][^\sa-zà-ÿ]{{0,30}}(?!\S)){{0,20}}
         (?<=\S\S))?
    | (?<=[a-zà-ÿ.][.!?…]\ )(?P<roman>{_ROMAN})(?:$|(?=\ [—–A-ZÀ-Ý]))
    | (?<=[a-zà-ÿ][.!?…]\ )(?P<title>[A-ZÀ-Ý][A-ZÀ-Ý.\ ]{{4,50}}[A-ZÀ-Ý]{{2}})$
    """,
    re.VERBOSE,
)
_RUNS_INTO_TEXT = re.compile(r"CAP\S+ \S+[^a-zà-ÿ]*[A-ZÀ-Ý]{2}[^a-zà-ÿ]*[a-zà-ÿ]{2}.* .*[.!?:]")


def _value(number: str) -> int | None:
    if number.isdecimal():
        return int(number)
    if re.fullmatch("[ABD-H]", number):
        return ord(number) - ord("A") + 1
    if re.fullmatch(_ROMAN, number.upper()):
        values = [{"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}[letter] for letter in number.upper()]
        return sum(
            -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
        )
    return next((at for at, word in enumerate(_FIRST_TEN, 1) if re.fullmatch(word, number.lower())), None)


def _whole_line(line: str) -> tuple[Kind, int | None]:
    if len(line) <= _LONGEST_HEADING:
        for kind, pattern in _LINE_PATTERNS:
            if match := pattern.fullmatch(line.strip("#*_ ")):
                number = match.groupdict().get("number")
                return kind, _value(number.replace(" ", "")) if number else None
    return Kind.TEXT, None


def _cut_line(line: str) -> Iterator[tuple[int, int, Kind, int | None]]:
    done = 0
    for match in _IN_LINE.finditer(line):
        yield done, match.start(), Kind.TEXT, None
        kind = Kind.ROMAN if match["roman"] else Kind.CAPITALS if match["title"] else Kind.CHAPTER
        yield match.start(), match.end(), kind, _value(match["roman"] or match["number"] or "")
        done = match.end()
    yield done, len(line), Kind.TEXT, None


def find_blocks(text: str) -> Iterator[Block]:
    """Cut the book into blocks that between them hold all of it but white space."""
    for paragraph, match in enumerate(re.finditer(r"\S(?:.*\S)?", text)):
        line, offset = match[0], match.start()
        kind, number = _whole_line(line)
        pieces = list(_cut_line(line))
        if len(pieces) == 1 or (
            kind not in (Kind.TEXT, Kind.CAPITALS) and not _RUNS_INTO_TEXT.fullmatch(line)
        ):
            yield Block(offset, match.end(), paragraph, kind, number)
            continue
        for start, end, kind, number in pieces:
            if piece := line[start:end].strip():
                start = offset + line.index(piece[0], start)
                yield Block(start, start + len(piece), paragraph, kind, number, is_whole_line=False)


def of_kind(blocks: list[Block], *kinds: Kind) -> list[Block]:
    return [block for block in blocks if block.kind in kinds]


def is_title(text: str, block: Block) -> bool:
    """Tell whether the line after a heading is the rest of that heading."""
    line = block.of(text)
    if not block.is_whole_line or block.kind not in (Kind.TEXT, Kind.CAPITALS, Kind.NAMED):
        return False
    if line.isupper():
        return len(line) < 250 and line[0] not in "-–—"
    return len(line) < 70 and line[0].isupper() and line[-1].isalnum()
