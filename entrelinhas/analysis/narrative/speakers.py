"""Finds who speaks, where the narrator says so."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from entrelinhas.analysis.narrative.lexicon import ALSO_SAYING, PEOPLE, PRONOUNS
from entrelinhas.analysis.narrative.reporting import verb_of
from entrelinhas.analysis.narrative.speech import Speech
from entrelinhas.analysis.narrative.text import Text
from entrelinhas.analysis.narrative.uses import is_person

NARRATOR = "narrator"
LONGEST_SUBJECT = 12
NOBODY = ("voz", "vez", "outro", "cabeça", "olho", "mão", "palavra", "coisa")
Basis = Literal["reported", "introduced", "continued", "scholar"]
Named = Mapping[int, int]
"""The character that each token of a name, or of its title, stands for."""


class Speaker(NamedTuple):
    character_id: int | None = None
    description: str | None = None
    basis: Basis | None = None


Turn = tuple[Speech, Speaker]


def find_speakers(text: Text, speeches: list[Speech], named: Named) -> list[Speaker]:
    """A pronoun or a bare verb names nobody, so its speaker stays unknown."""
    found: list[Speaker] = []
    told_from = 0
    for speech in speeches:
        reported = (_reported(text, clause, named) for clause in speech.clauses)
        speaker = next(filter(None, reported), None)
        if speaker is None and speech.is_continued and found[-1].basis:
            speaker = found[-1]._replace(basis="continued")
        found.append(
            speaker or _introduced(text, range(told_from, speech.spans[0].start), named) or Speaker()
        )
        told_from = max(span.stop for span in speech.spans + speech.clauses)
    return found


def _reported(text: Text, clause: range, named: Named) -> Speaker | None:
    """The subject follows the verb, perhaps after a manner: "disse em voz baixa o velho Libório"."""
    verb = verb_of(text, clause.start)
    if not text[verb].is_finite:
        return None
    if _is_first_person(text, verb):
        return Speaker(None, NARRATOR, "reported")
    is_governed = False
    for at in range(verb + 1, min(clause.stop, verb + LONGEST_SUBJECT)):
        word, before = text[at], text[at - 1]
        is_noun = at in named or (before.pos in ("DET", "ADJ") and (word.pos == "NOUN" or is_person(word)))
        ends_search = word.pos in ("SCONJ", "CCONJ") or word.is_finite or "VerbForm=Ger" in word.morph
        if not is_noun and (ends_search or not word.is_word or (word.modern in PRONOUNS and not is_governed)):
            return None
        # A preposition governs up to the next noun phrase.
        starts_name = at in named and at - 1 not in named and not is_person(before)
        starts_phrase = before.pos not in ("ADP", "DET") and (word.pos == "DET" or starts_name)
        is_governed = word.pos == "ADP" or (is_governed and not starts_phrase)
        if is_noun and not is_governed:
            return _as_speaker(text, at, named, "reported")
    return None


def _introduced(text: Text, told: range, named: Named) -> Speaker | None:
    """By the subject of the sentence that ends in a colon just before it."""
    if not told or text[told.stop - 1].form != ":":
        return None
    sentence = range(max(told.start, text.sentence(told.stop - 1).start), told.stop)
    verbs = [at for at in sentence if text[at].lemma in ALSO_SAYING and text[at].pos == "VERB"]
    verb = verbs[-1] if verbs else None
    for _ in sentence:
        if verb is None:
            break
        if _is_first_person(text, verb):
            return Speaker(None, NARRATOR, "introduced")
        if subjects := text.dependents(verb, "nsubj"):
            is_somebody = subjects[0] in named or is_person(text[subjects[0]])
            return _as_speaker(text, subjects[0], named, "introduced") if is_somebody else None
        verb = text.head(verb) if text.deps[verb] in ("conj", "advcl", "xcomp", "parataxis") else None
    return None


def _is_first_person(text: Text, verb: int) -> bool:
    """Since "disse" serves two persons, the tagger's word is taken only for such as "respondi"."""
    is_clear = text[verb].modern.partition("-")[0].endswith("i") and text[verb].feature("Person") == "1"
    return is_clear or "eu" in (text[verb + 1].modern, text[verb - 1].modern)


def _as_speaker(text: Text, at: int, named: Named, basis: Basis) -> Speaker | None:
    """The noun phrase that starts there may hold a name: "a escrava Isaura"."""
    phrase = [at]
    while len(phrase) < 3 and text[phrase[-1] + 1].pos in ("NOUN", "ADJ", "PROPN"):
        phrase.append(phrase[-1] + 1)
    if character_id := next((named[each] for each in phrase if each in named), None):
        return Speaker(character_id, None, basis)
    words = [text[each] for each in phrase]
    nouns = [each for each in words if each.pos == "NOUN" and is_person(each)] or words[:1]
    is_noun = nouns[0].pos in ("NOUN", "PROPN") or nouns[0].modern in PEOPLE
    return Speaker(None, nouns[0].modern, basis) if is_noun and nouns[0].lemma not in NOBODY else None


def with_rulings(turns: list[Turn], rulings: Mapping[range, Speaker | None]) -> list[Turn]:
    """A ruling gives a sentence's speeches a speaker, or makes it a speech, or with None, narration."""
    for sentence, ruled in rulings.items():
        kept: list[Turn] = []
        for speech, speaker in turns:
            if not _meets(speech, sentence):
                kept.append((speech, speaker))
            elif ruled:
                kept.append((speech, ruled))
            elif spans := [piece for span in speech.spans for piece in _outside(span, sentence) if piece]:
                kept.append((Speech(spans), speaker))
        is_found = any(_meets(speech, sentence) for speech, _ in kept)
        turns = kept if is_found or not ruled else [*kept, (Speech([sentence]), ruled)]
    return sorted(turns, key=lambda turn: turn[0].spans[0].start)


def _meets(speech: Speech, sentence: range) -> bool:
    return any(span.start < sentence.stop and sentence.start < span.stop for span in speech.spans)


def _outside(span: range, other: range) -> tuple[range, range]:
    return range(span.start, min(span.stop, other.start)), range(max(span.start, other.stop), span.stop)
