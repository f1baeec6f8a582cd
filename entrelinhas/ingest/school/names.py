"""Compares a name as somebody wrote it with a name on a roster."""

import re
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

from entrelinhas.ingest.cleaning import fold

PARTICLES = ("de", "da", "do", "das", "dos", "e")
# Model-written: the short forms that are not simply the start of the name.
NICKNAMES = {
    nickname: names.split()
    for nickname, names in {
        "ze": "jose", "zeca": "jose", "chico": "francisco", "beto": "roberto alberto humberto",
        "bia": "beatriz bianca", "duda": "eduarda eduardo", "dudu": "eduardo", "nando": "fernando",
        "nanda": "fernanda", "guto": "augusto gustavo", "gabi": "gabriela gabriel gabrielle gabrielly",
        "malu": "maria", "madu": "maria", "maju": "maria", "cadu": "carlos", "kadu": "carlos",
        "toninho": "antonio", "tonho": "antonio", "juca": "joao jose", "ju": "julia juliana",
        "lu": "luiza luisa luana lucas", "bel": "isabel isabela", "bela": "isabela isabella",
        "manu": "manuela emanuel emanuela emanuelle", "vivi": "viviane vitoria", "teo": "theo teodoro",
        "tiao": "sebastiao", "cida": "aparecida", "jr": "junior", "biel": "gabriel",
    }.items()
}  # fmt: skip
DIMINUTIVE = re.compile("z?inh[oa]$")
TYPO_RATIO = 0.75


class Likeness(IntEnum):
    NONE = 0
    SIMILAR = 1
    """By a nickname, a slip of spelling or a second name: only a teacher can tell."""
    SHORTENED = 2
    """One has fewer of the same names, or their initials."""
    SAME = 3


@lru_cache(maxsize=10_000)
def words_of(name: str) -> tuple[str, ...]:
    words = filter(None, map(fold, re.split(r"[\s_.,-]+", name)))
    return tuple(word for word in words if word not in PARTICLES)


def likeness(written: str, listed: str) -> Likeness:
    shorter, longer = sorted((words_of(written), words_of(listed)), key=len)
    if not shorter:
        return Likeness.NONE
    if "".join(shorter) == "".join(longer) or sorted(shorter) == sorted(longer):
        return Likeness.SAME
    rest = iter(longer[1:])
    if shorter[0] == longer[0] and all(any(_stands_for(a, b) for b in rest) for a in shorter[1:]):
        return Likeness.SHORTENED
    rest = iter(longer)
    if len(shorter[0]) > 1 and all(any(_resembles(a, b) for b in rest) for a in shorter):
        return Likeness.SIMILAR
    return Likeness.NONE


def _stands_for(one: str, other: str) -> bool:
    return one == other or (one.isalpha() and other.isalpha() and (one == other[0] or other == one[0]))


@lru_cache(maxsize=100_000)
def _resembles(one: str, other: str) -> bool:
    if not (one.isalpha() and other.isalpha()):
        return one == other
    short, long = sorted((DIMINUTIVE.sub("", each) or each for each in (one, other)), key=len)
    is_diminutive = len(short) > 1 and short not in (one, other)
    return (
        _stands_for(one, other)
        or other in NICKNAMES.get(one, ())
        or one in NICKNAMES.get(other, ())
        or ((len(short) > 2 or is_diminutive) and long.startswith(short))
        or SequenceMatcher(None, one, other).ratio() >= TYPO_RATIO
    )
