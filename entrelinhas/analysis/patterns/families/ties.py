"""Finds the constructions that an occurrence stands in: what is tied to it on each side, and through what."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS
from entrelinhas.analysis.patterns.families.lexicon import FIRST_SYNONYM
from entrelinhas.analysis.patterns.families.places import Place, Word
from entrelinhas.analysis.patterns.families.templates import Slot, Template, ranked

CONTENT = frozenset({"NOUN", "VERB", "ADJ"})
# These tell one construction from another: "casa do senhor" from "casa com o senhor".
JOINING = frozenset({"ADP", "AUX", "CCONJ", "SCONJ"})
# These may come and go within one construction: "casa de seu senhor", "escrava tão bela".
LOOSE = frozenset({"DET", "ADV", "PRON", "NUM"})
NEGATIONS = frozenset({"não", "nunca", "jamais"})
NOT_FINITE = ("part", "ger", "inf")
POSSESSIVES = frozenset({"meu", "teu", "seu", "nosso", "vosso"})
POSSESSIVE = "possessive"
LONGEST_LINK = 3
USUAL_SHARE = 0.1
MOST_LOOSE_WORDS = 2
MOST_FORMS = 3

Kind = Literal["word", "tag", "function"]


class Construction(NamedTuple):
    kind: Kind
    """Whether the filler is a content word or its synonyms, any word with a tag, or a function word."""
    step: int
    """-1 if the filler is on the target's left, and 1 if on its right."""
    joints: tuple[str, ...]
    """The lemmas that join the two, outwards."""
    filler: str


class Tie(NamedTuple):
    construction: Construction
    link: tuple[Word, ...]
    """The words between the target and the filler, outwards."""
    filler: Word


def ties(place: Place, reach: int, targets: set[tuple[int, int]]) -> Iterator[Tie]:
    """`reach` is how far the compared window sees, and `targets` has each one's sentence and start."""
    for step, first in ((-1, place.start - 1), (1, place.stop)):
        if (neighbour := place.word(first)) is None or neighbour.is_sign:
            continue
        if neighbour.pos == "PROPN":
            yield Tie(Construction("tag", step, (), "PROPN"), (), neighbour)
        elif neighbour.pos not in CONTENT:
            lemma = POSSESSIVE if neighbour.lemma in POSSESSIVES else neighbour.lemma
            yield Tie(Construction("function", step, (), lemma), (), neighbour)
        position = _filler(place, first, step)
        # Two targets that are tied make one construction, which is the first one's.
        if position is None or (step < 0 and (place.sentence_id, position) in targets):
            continue
        filler, link = place.words[position], tuple(place.words[at] for at in range(first, position, step))
        joints = tuple(_joint(word) for word in link if _joins(word))
        # What a target does is too varied to go verb by verb: it is one family, as in Dias's Table 11.
        is_subject = place.relations[place.start] == "nsubj" if place.relations else step > 0
        is_action = is_subject and not joints and filler.pos == "VERB" and filler.tense not in NOT_FINITE
        if not is_action:
            yield Tie(Construction("word", step, joints, _stem(filler)), link, filler)
        # In "disse o negro" the verb is seen through its article.
        if len(link) < reach or (is_action and step < 0):
            yield Tie(Construction("tag", step, joints, filler.tag), link, filler)


def usual(tied: dict[int, Tie]) -> dict[int, Tie]:
    """Leaves out a tie whose loose words stand as few others' do, and would need slots of their own."""
    layouts = {item: tuple(map(len, _runs(tie.link)[0])) for item, tie in tied.items()}
    uses = Counter(layouts.values())
    kept = {item: tie for item, tie in tied.items() if uses[layouts[item]] > max(1, USUAL_SHARE * len(tied))}
    return kept if len(kept) >= FEWEST_MEMBERS else tied


def template_of(alike: Sequence[Tie]) -> Template:
    """The template that fits these ties, which are of one construction."""
    kind, step, joints, tag = alike[0].construction
    runs = [_runs(tie.link) for tie in alike]
    slots: list[Slot] = []
    for number in range(len(joints) + 1):
        for column in zip_longest(*(loose[number] for loose, _ in runs)):
            slots.append(_loose_slot([word for word in column if word], None in column))
        if number < len(joints):
            slots.append(_fixed_slot([joining[number] for _, joining in runs]))
    slots.append(Slot(tag=tag) if kind == "tag" else _fixed_slot([tie.filler for tie in alike]))
    return Template(before=tuple(slots)) if step < 0 else Template(after=tuple(slots))


def _filler(place: Place, first: int, step: int) -> int | None:
    """The nearest content word on one side, if only function words lie between and the syntax ties it."""
    for position in range(first, first + step * (LONGEST_LINK + 1), step):
        if (word := place.word(position)) is None or word.is_sign:
            return None
        if word.pos in CONTENT:
            is_name = word.is_capitalised and position > 0 and not place.words[position - 1].is_sign
            return position if not is_name and _is_tied(place, position) else None
        if word.pos not in JOINING | LOOSE:
            return None
    return None


def _is_tied(place: Place, position: int) -> bool:
    if not place.heads:
        return True
    target = range(place.start, place.stop)
    return place.heads[position] in target or any(place.heads[at] == position for at in target)


def _joins(word: Word) -> bool:
    return word.pos in JOINING or word.text in NEGATIONS


def _joint(word: Word) -> str:
    return word.lemma.split()[0]


def _stem(word: Word) -> str:
    """One for all near-synonyms. A participle may be tagged as an adjective, so it goes by its form."""
    lemma = re.sub("[oa]s?$", "o", word.text) if word.tense == "part" else word.lemma.lower()
    return FIRST_SYNONYM.get(lemma, lemma)


def _runs(link: Sequence[Word]) -> tuple[list[list[Word]], list[Word]]:
    """The loose words before, between and after the joining ones, and those."""
    loose: list[list[Word]] = [[]]
    for word in link:
        if _joins(word):
            loose.append([])
        else:
            loose[-1].append(word)
    return loose, [word for word in link if _joins(word)]


def _fixed_slot(words: Sequence[Word]) -> Slot:
    """Many forms are listed by their lemmas, unless a participle's would let in the rest of its verb."""
    texts, lemmas = ranked(word.text for word in words), ranked(word.lemma.lower() for word in words)
    by_lemma = all(word.pos != "ADP" and word.tense != "part" for word in words)
    if by_lemma and len(texts) > max(MOST_FORMS, len(lemmas) + 1):
        return Slot(lemmas=lemmas)
    return Slot(texts)


def _loose_slot(words: Sequence[Word], is_optional: bool) -> Slot:
    texts, tags = ranked(word.text for word in words), {word.pos for word in words}
    if len(texts) > MOST_LOOSE_WORDS and len(tags) == 1:
        return Slot(tag=tags.pop(), is_optional=is_optional)
    return Slot(texts, is_optional=is_optional)
