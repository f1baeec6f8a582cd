"""Mends the trees where grammar leaves the parser no choice."""

import re
from collections.abc import Sequence

_WITH_OBJECT = re.compile(r"\w+-l?[oa]s?")


def free_late_subjects(forms: Sequence[str], heads: Sequence[int | None], deps: list[str]) -> None:
    """Take one sentence. "Castigou-a" has its object, so "o feitor" after it is the subject."""
    for verb, form in enumerate(forms):
        if "-" not in form or not _WITH_OBJECT.fullmatch(form):
            continue
        children = [place for place, head in enumerate(heads) if head == verb]
        if any(deps[child].startswith("nsubj") for child in children):
            continue
        for child in children:
            below = {dep for dep, head in zip(deps, heads, strict=True) if head == child}
            # Without an article it may be a predicate: "chamou-o escravo".
            if deps[child] == "obj" and "case" not in below and ("det" in below or forms[child].istitle()):
                deps[child] = "nsubj"
                break


def demote_false_subjects(morphs: Sequence[str], heads: Sequence[int | None], deps: list[str]) -> None:
    """Take one sentence. In "prenderam a escrava", one person after a plural verb is its object."""
    for place, head in enumerate(heads):
        if deps[place] != "nsubj" or head is None or head > place or "Number=Sing" not in morphs[place]:
            continue
        is_listed = any(above == place and dep == "conj" for above, dep in zip(heads, deps, strict=True))
        if "Number=Plur" in morphs[head] and "VerbForm=Fin" in morphs[head] and not is_listed:
            deps[place] = "obj"
