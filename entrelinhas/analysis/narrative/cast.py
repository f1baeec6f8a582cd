"""Decides which names are people's, and which of them name one person."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from entrelinhas.analysis.narrative.lexicon import MEN, PEOPLE, PLACES, RANKS, SAYING, WOMEN
from entrelinhas.analysis.narrative.marks import STOPS, is_dash, is_mark
from entrelinhas.analysis.narrative.names import PARTICLES, Name
from entrelinhas.analysis.narrative.text import Text, Word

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
GENDERS = {"Masc": "male", "Fem": "female"}
ENDINGS = {"a": "female", "o": "male"}
DESCRIPTIONS = 3


@dataclass
class Alias:
    """One form of a name, and the evidence on it."""

    key: str
    spellings: Counter[str] = field(default_factory=Counter)
    sentences: set[int] = field(default_factory=set)
    as_person: int = 0
    as_place: int = 0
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
        alias.as_person += _as_person(text, name)
        alias.as_place += _as_place(text, name)
        alias.nouns.update(noun.modern for noun in _nouns_beside(text, name))
        alias.genders.update(_gender_votes(text, name))
    for alias in aliases.values():
        # The ending has a vote for ten mentions, so that a few titles or articles outweigh it.
        if gender := ENDINGS.get(alias.key.partition(" ")[0][-1:]):
            alias.genders[gender] += (alias.count + 9) // 10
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


def _as_person(text: Text, name: Name) -> int:
    """Two for a title, a description or a verb of saying before it; one for acting or being called."""
    first, stop = name.with_title.start, name.span.stop
    before, after, later = text[first - 1], text[stop], text[stop + 1]
    verb = text[first - 2] if before.modern in ("o", "a") else before
    is_titled = name.title is not None or text[first].modern in RANKS or _is_description(before)
    is_set_off = (before.form == "," or is_dash(before)) and is_mark(after, STOPS + ",")
    is_called = is_set_off and "!" in (after.form, later.form)
    has_verb = after.is_finite or (after.pos in ("ADV", "PRON") and after.modern != "que" and later.is_finite)
    speaks = verb.lemma in SAYING and verb.is_finite
    return 2 * (is_titled or speaks) + (is_called or (has_verb and before.pos != "ADP"))


def _as_place(text: Text, name: Name) -> int:
    """Also counts the signs of a common noun or a family: "um Quixote", "os Maias"."""
    first = name.with_title.start
    before = text[first - 1].modern
    is_located = before in IN_A_PLACE or text[first - 1 - (before in PARTICLES)].modern in PLACES
    is_thing = text[name.span.start].modern in PLACES or before in ("os", "as", "dos", "das", "um", "uma")
    return is_located + 2 * is_thing


def _nouns_beside(text: Text, name: Name) -> list[Word]:
    """As in "a escrava Isaura" and "Lucinda, a mucama"."""
    stop, beside = name.span.stop, [text[name.with_title.start - 1]]
    if text[stop].form == "," and text[stop + 1].pos == "DET":
        sentence = text.sentence(stop)
        beside += [text[at] for at in (stop + 2, stop + 3) if at in sentence and text.deps[at] == "appos"]
    return list(filter(_is_description, beside))


def _is_description(word: Word) -> bool:
    return word.modern in PEOPLE and not word.is_capitalised


def _gender_votes(text: Text, name: Name) -> list[str]:
    first = name.with_title.start
    titles = {text[at].modern for at in range(first, name.span.start + 1)}
    marked = [GENDERS.get(noun.feature("Gender")) for noun in _nouns_beside(text, name)]
    marked.append(ARTICLES.get(text[first - 1].modern))
    titled = ["male"] * bool(titles & MEN) + ["female"] * bool(titles & WOMEN)
    return 3 * titled + 2 * [gender for gender in marked if gender]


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
