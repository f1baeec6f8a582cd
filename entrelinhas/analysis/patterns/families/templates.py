"""A template says in a line what a family's members have in common, and is a query that finds them all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from entrelinhas.analysis.patterns.families.places import Place, Word

MOST_TARGETS = 4
ANY_TARGET = "…"

Span = tuple[int, int]


class Slot(NamedTuple):
    """One token: any of some words or lemmas, or else any word with a tag."""

    words: tuple[str, ...] = ()
    tag: str = ""
    lemmas: tuple[str, ...] = ()
    is_optional: bool = False

    def fits(self, word: Word | None) -> bool:
        if word is None:
            return False
        if self.lemmas:
            return word.lemma.lower() in self.lemmas
        return word.text in self.words if self.words else self.tag in (word.pos, word.tag)

    @property
    def text(self) -> str:
        shown = _choice(self.words) if self.words else self.tag or f"lemma:{_choice(self.lemmas)}"
        return shown + "?" * self.is_optional

    @property
    def query(self) -> str:
        pos, _, tense = self.tag.rstrip("]").partition("[")
        name, values = (
            ("word", self.words) if self.words else ("tag", [pos]) if pos else ("lemma", self.lemmas)
        )
        test = f"{name}={quoted(values)}"
        return f"[{test}" + (f' & tense="{tense}"]' if tense else "]") + "?" * self.is_optional


class Template(NamedTuple):
    """Both sides go outwards from the target. With no `targets`, any word of the topic will do."""

    before: tuple[Slot, ...] = ()
    after: tuple[Slot, ...] = ()
    targets: tuple[str, ...] = ()
    commonest: tuple[str, ...] = ()
    """The targets that are shown."""

    def of(self, places: Iterable[Place]) -> "Template":
        """With these places' targets: each by name if they are few, or if a phrase is among them."""
        targets = ranked(place.target for place in places)
        if len(targets) <= MOST_TARGETS:
            return self._replace(targets=targets, commonest=targets)
        named = targets if any(" " in target for target in targets) else ()
        return self._replace(targets=named, commonest=(*targets[: MOST_TARGETS - 1], ANY_TARGET))

    @property
    def text(self) -> str:
        before, after = ([slot.text for slot in side] for side in (self.before, self.after))
        return " ".join([*reversed(before), _choice(self.commonest), *after])

    def query(self, topic: str) -> str:
        """In CQL. Its target is an occurrence that counts in the topic."""
        counted = f"topic={quoted([topic])}"
        words = [target for target in self.targets if " " not in target]
        choices = [f"[{counted} & word={quoted(words)}]"] if words else []
        for first, *rest in (target.split() for target in self.targets if " " in target):
            following = " ".join(Slot((word,)).query for word in rest)
            choices.append(f"[{counted} & word={quoted([first])}] {following}")
        target = f"({' | '.join(choices)})" if len(choices) > 1 else "".join(choices) or f"[{counted}]"
        before, after = ([slot.query for slot in side] for side in (self.before, self.after))
        return " ".join([*reversed(before), target, *after])

    def spans(self, place: Place, stop: int | None = None) -> list[Span]:
        """Where the two sides fit around a place's target, which ends at `stop` if that is given."""
        return [
            (first + 1, last)
            for first in _ends(self.before, place, place.start - 1, -1)
            for last in _ends(self.after, place, stop or place.stop, 1)
        ]


class Occurrences:
    """All of a topic's occurrences, in which to look templates up."""

    def __init__(self, places: Sequence[Place]) -> None:
        self.places = places
        self._near: dict[str, list[int]] = defaultdict(list)
        for number, place in enumerate(places):
            for text in {text for word in place.words for text in (word.text, word.lemma.lower())}:
                self._near[text].append(number)

    def candidates(self, template: Template) -> Sequence[int]:
        """The numbers of the places whose sentences have a word of the template's rarest slot."""
        slots = [slot for slot in (*template.before, *template.after) if not (slot.is_optional or slot.tag)]
        needed = [slot.words or slot.lemmas for slot in slots]
        needed.append(tuple(target.split()[0] for target in template.targets))
        lists = [[self._near.get(text, []) for text in words] for words in needed if words]
        if not lists:
            return range(len(self.places))
        return sorted(set().union(*min(lists, key=lambda each: sum(map(len, each)))))

    def count(self, template: Template) -> int:
        """The number of hits that `search` gives for the template's query: one within another is none."""
        found: dict[int, set[Span]] = defaultdict(set)
        lengths = {target.count(" ") + 1 for target in template.targets} or {1}
        for place in (self.places[number] for number in self.candidates(template)):
            for stop in (place.start + length for length in lengths):
                if not template.targets or place.text(place.start, stop) in template.targets:
                    found[place.sentence_id].update(template.spans(place, min(stop, len(place.words))))
        return sum(
            not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in spans)
            for spans in found.values()
            for span in spans
        )


def ranked(texts: Iterable[str]) -> tuple[str, ...]:
    """Each once, the commonest first."""
    uses = Counter(texts)
    return tuple(sorted(uses, key=lambda text: (-uses[text], text)))


def quoted(texts: Iterable[str]) -> str:
    """A CQL value that stands for any of these texts, taken literally."""
    return '"' + "|".join(re.sub(r'[\\.^$*+?{}\[\]|()"]', r"\\\g<0>", text) for text in texts) + '"'


def _ends(slots: Sequence[Slot], place: Place, position: int, step: int) -> Iterator[int]:
    """The positions just beyond each way in which the slots can be filled."""
    if not slots:
        yield position
        return
    if slots[0].fits(place.word(position)):
        yield from _ends(slots[1:], place, position + step, step)
    if slots[0].is_optional:
        yield from _ends(slots[1:], place, position, step)


def _choice(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else "{" + "|".join(texts) + "}"
