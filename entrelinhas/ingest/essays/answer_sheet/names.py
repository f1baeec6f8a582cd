"""Tells a person's name from a title."""

import re
from functools import cache
from pathlib import Path

from entrelinhas.ingest.cleaning import fold

NAME = r"[A-ZÀ-Ý][^\W\d_]+(?: (?:d[aeo]s? |e |d['’])?[A-ZÀ-Ý](?:[^\W\d_]|['’-](?=\w))*\.?){1,6}"
# Model-written: common surnames that are not also words of a title.
SURNAME = re.compile(
    "silva|sou[sz]a|santos|oliveira|pereira|ferreira|alves|rodrigues|lima|gomes|ribeiro|martins|carvalho|almeida|"
    "lopes|soares|fernandes|vieira|barbosa|araujo|andrade|moreira|nunes|marques|mendes|freitas|cardoso|goncalves|"
    "santana|teixeira|conceicao|mell?o|mora[ei]s|batista|monteiro|cavalcant[ei]|bezerra|borges|miranda|medeiros"
)
NEVER_IN_A_NAME = {"o", "a", "os", "as", "no", "na", "nos", "nas", "em", "para", "sobre", "um", "uma", "the"}
ONLY_IN_TITLES = NEVER_IN_A_NAME | {"que", "lei"}


def is_given_name(word: str) -> bool:
    return fold(word) in _given_names()


def is_surname(word: str) -> bool:
    return bool(SURNAME.fullmatch(fold(word)))


def has_surname(name: str) -> bool:
    return any(map(is_surname, name.split()[1:]))


def may_be_a_name(line: str) -> bool:
    return ONLY_IN_TITLES.isdisjoint(line.lower().split())


def is_person(line: str) -> bool:
    """Whether a line with no label is somebody's full name."""
    if not re.fullmatch(NAME, line.title() if line.islower() else line) or not may_be_a_name(line):
        return False
    first, second, *_ = line.split()
    return second.lower() != "e" and (is_given_name(first) or has_surname(line))


@cache
def _given_names() -> frozenset[str]:
    _, *names = Path(__file__).with_name("given_names.txt").read_text("utf-8").splitlines()
    return frozenset(map(fold, names))
