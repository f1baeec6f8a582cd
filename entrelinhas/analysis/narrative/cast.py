"""Decides which names are people's, and which of them name one person."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from entrelinhas.analysis.narrative.lexicon import MEN, PEOPLE, PLACES, RANKS, SAYING, WOMEN
from entrelinhas.analysis.narrative.marks import STOPS, is_dash, is_mark
from entrelinhas.analysis.narrative.names import PARTICLES, Name
from entrelinhas.analysis.narrative.text import Text

IN_A_PLACE = frozenset({"em", "no", "na", "nos", "nas"})
ARTICLES = {
    "o": "male",
    "do": "male",
    "ao": "male",
    "pelo": "male",
    "da": "female",
    "à": "female",
    "pela": "female",
}
ENDINGS = {"a": "female", "o": "male"}
DESCRIPTIONS = 3


@dataclass
class Alias:
    """One form of a name, and the evidence on it."""

    key: str
    spellings: Counter[str] = field(default_factory=Counter)
    sentences: set[int] = field(default_factory=set)
    as_person: float = 0
    as_place: float = 0
    genders: Counter[str] = field(default_factory=Counter)
    nouns: Counter[str] = field(default_factory=Counter)

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def text(self) -> str:
        return min(
            self.spellings, key=lambda spelling: (spelling.isupper(), -self.spellings[spelling], spelling)
        )

    @property
    def parts(self) -> list[str]:
        return [part for part in self.key.split() if part not in PARTICLES]

    @property
    def is_person(self) -> bool:
        return self.as_person >= max(2, 1.5 * self.as_place, self.count / 10)


def weigh(text: Text, names: Iterable[Name]) -> dict[str, Alias]:
    aliases: dict[str, Alias] = {}
    for name in names:
        alias = aliases.setdefault(name.key, Alias(name.key))
        alias.spellings[text.spelt(name.span)] += 1
        alias.sentences.add(text.sentence_number(name.span.start))
        _observe(text, name, alias)
    return aliases


def group_aliases(aliases: Mapping[str, Alias], settled: Collection[str] = ()) -> list[list[Alias]]:
    """The aliases of each person, the commonest first. Those that a scholar has `settled` are left out."""
    free = sorted(aliases.values(), key=lambda each: (-each.count, each.key))
    free = [each for each in free if each.is_person or not each.as_place]
    having = defaultdict(list)
    for alias in free:
        for part in dict.fromkeys(alias.parts):
            having[part].append(alias)
    group_of = {alias.key: [alias] for alias in free}
    # Longer names first, so that "Romão" meets one João Romão and not each of his names.
    for alias in sorted(free, key=lambda each: -len(each.parts)):
        own = group_of[alias.key]
        fuller = [each for each in having[alias.parts[0]] if _abridges(alias, each)] if alias.parts else []
        plain = [aliases[key] for key in _without_diminutive(alias.key) if key in group_of]
        candidates = {
            id(group): group for each in fuller or plain if (group := group_of[each.key]) is not own
        }
        ranked = sorted(
            (each for each in candidates.values() if _may_join(own, each)), key=_count, reverse=True
        )
        if ranked and (len(ranked) == 1 or _count(ranked[0]) >= 3 * _count(ranked[1])):
            ranked[0] += own
            group_of |= dict.fromkeys((each.key for each in own), ranked[0])
    groups = {id(group): [each for each in group if each.key not in settled] for group in group_of.values()}
    people = (group for group in groups.values() if any(each.is_person for each in group))
    return [sorted(group, key=lambda each: (-each.count, each.key)) for group in people]


def gender_of(aliases: Sequence[Alias]) -> str | None:
    """None where the evidence is divided."""
    votes = sum((alias.genders for alias in aliases), Counter[str]())
    return next((gender for gender, count in votes.items() if count >= 0.7 * votes.total()), None)


def descriptions(aliases: Sequence[Alias]) -> list[str]:
    nouns = sum((alias.nouns for alias in aliases), Counter[str]())
    return sorted(nouns, key=lambda noun: (-nouns[noun], noun))[:DESCRIPTIONS]


def _observe(text: Text, name: Name, alias: Alias) -> None:
    first, stop = name.with_title.start, name.span.stop
    before, after = text[first - 1], text[stop]
    titles = {text[at].modern for at in range(first, name.span.start + 1)}
    verb = text[first - 2] if before.modern in ("o", "a") else before
    is_called = (
        (before.form == "," or is_dash(before))
        and is_mark(after, STOPS + ",")
        and "!" in (after.form, text[stop + 1].form)
    )
    acts = before.pos != "ADP" and (
        after.is_finite
        or (after.pos in ("ADV", "PRON") and after.modern != "que" and text[stop + 1].is_finite)
    )
    beside = [before]
    if after.form == "," and text[stop + 1].pos == "DET":
        beside += [each for each in text.words[stop + 2 : stop + 4] if not text[stop + 3].is_finite]
    nouns = [each for each in beside if each.modern in PEOPLE and not each.is_capitalised]
    is_titled = name.title is not None or bool(titles & RANKS)
    alias.as_person += 2 * (is_titled or (verb.lemma in SAYING and verb.is_finite) or before in nouns) + (
        acts or is_called
    )
    alias.as_place += (
        before.modern in IN_A_PLACE or text[first - 1 - (before.modern in PARTICLES)].modern in PLACES
    )
    alias.as_place += 2 * (
        text[name.span.start].modern in PLACES or before.modern in ("os", "as", "dos", "das", "um", "uma")
    )
    alias.nouns.update(each.modern for each in nouns)
    alias.genders["male"] += 3 * bool(titles & MEN)
    alias.genders["female"] += 3 * bool(titles & WOMEN)
    if gender := ARTICLES.get(before.modern):
        alias.genders[gender] += 2
    for word in nouns:
        if gender := {"Masc": "male", "Fem": "female"}.get(word.feature("Gender")):
            alias.genders[gender] += 2
    # The ending is worth little at each mention, so that a few titles or articles outweigh it.
    if gender := ENDINGS.get(alias.key.partition(" ")[0][-1:]):
        alias.genders[gender] += alias.count % 10 == 1
    alias.genders = +alias.genders


def _count(group: Sequence[Alias]) -> int:
    return sum(alias.count for alias in group)


def _abridges(short: Alias, full: Alias) -> bool:
    remaining = iter(full.parts)
    return len(short.parts) < len(full.parts) and all(part in remaining for part in short.parts)


def _without_diminutive(key: str) -> list[str]:
    for ending, plain in (("sinho", ""), ("sinha", ""), ("inho", "o"), ("inha", "a"), ("inhos", "os")):
        if key.endswith(ending):
            return [key.removesuffix(ending) + plain]
    return []


def _may_join(one: Sequence[Alias], other: Sequence[Alias]) -> bool:
    """Two names that keep meeting in a sentence, or that differ in gender, are two people."""
    first, second = (set[int]().union(*(alias.sentences for alias in group)) for group in (one, other))
    genders = {gender_of(one), gender_of(other)} - {None}
    return len(genders) < 2 and len(first & second) <= max(1, min(len(first), len(second)) / 20)
