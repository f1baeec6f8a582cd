"""Tells the narrator's words from a speaker's: "disse ele, sorrindo" among those of the speech."""

from functools import lru_cache
from typing import NamedTuple

from entrelinhas.analysis.narrative.lexicon import ALSO_SAYING, LINKS, OWN, PRONOUNS, SAYING, SPOKEN
from entrelinhas.analysis.narrative.marks import (
    DASHES,
    PAUSES,
    QUOTES,
    STOPS,
    is_dash,
    is_mark,
    next_mark,
    opens_quote,
)
from entrelinhas.analysis.narrative.text import Text, Word

BREAKS = frozenset(DASHES + QUOTES + STOPS + PAUSES + ")")


class Break(NamedTuple):
    """Where a speech gives way to the narrator. Only marks lie between the two."""

    speech_stop: int
    clause_start: int


def voice_of(text: Text, span: range) -> float:
    """Above zero for what speakers say, below it for what narrators do."""
    return sum(map(_voice, text.words[span.start : span.stop]))


def verb_of(text: Text, start: int) -> int:
    """The verb opens a reporting clause, unless a pronoun does: "lhe disse ele"."""
    return start + (text[start].modern in ("lhe", "lhes", "me", "nos"))


def next_break(text: Text, speech: range) -> Break | None:
    last_word = None
    for at in speech:
        if not text.words[at].is_word:
            continue
        if last_word is not None and text.words[at - 1].form[0] in BREAKS:
            marks = range(last_word + 1, at)
            stop = next((each for each in marks if is_dash(text[each]) or opens_quote(text, each)), at)
            if starts_clause(text, at, text[min(stop, at - 1)]):
                return Break(stop, at)
            if stop < at and _is_aside(text, range(at, speech.stop), stop):
                return Break(stop, at)
        last_word = at
    return None


def starts_clause(text: Text, start: int, mark: Word) -> bool:
    """Whether a reporting clause starts there, after that mark."""
    at = verb_of(text, start)
    verb, after, is_lower = text[at], text[at + 1], not text[start].is_capitalised
    if not verb.is_finite or verb.feature("Person") == "2":
        return False
    has_subject = (
        after.modern in PRONOUNS
        or after.is_capitalised
        or (after.modern in ("o", "a", "os", "as", "um", "uma") and text[at + 2].pos != "VERB")
    )
    is_set_off = is_mark(mark, DASHES + QUOTES)
    # No sentence of the speaker's starts in lower case there.
    is_abrupt = is_lower and (is_set_off or mark.form in ("?", "!"))
    if verb.lemma not in ALSO_SAYING:
        is_told = verb.is_past and verb.lemma not in ("ser", "estar", "ter", "haver")
        is_others = has_subject and verb.feature("Person") == "3" and after.modern not in ("um", "uma")
        return is_told and is_abrupt and (is_others or is_set_off) and _is_stated(text, at)
    if after.modern in ("que", "se"):
        return False
    if not verb.is_past:
        # Some narrators use the present, but so do speakers: ", diz o ditado".
        is_present = "Mood=Ind" in verb.morph and "Person=3|Tense=Pres" in verb.morph
        return is_present and has_subject and is_abrupt and (is_set_off or verb.lemma in SAYING)
    if not is_lower:
        is_likely = is_set_off or (verb.lemma in SAYING and mark.form != ".")
        return is_likely and has_subject and _is_stated(text, at)
    has_manner = (
        not after.is_word or after.pos == "ADV" or after.modern == "com" or "VerbForm=Ger" in after.morph
    )
    return (is_abrupt or has_subject or has_manner or verb.lemma in SAYING) and _is_stated(text, at)


def clause_end(text: Text, rest: range, is_dashed: bool, is_quoted: bool = False) -> int:
    """At the mark that resumes the speech, or after the pause or stop that ends the clause."""
    sentence = next(text.sentences(rest))
    closing = next_mark(text, sentence, DASHES + QUOTES if is_quoted else DASHES)
    if closing < sentence.stop and (is_dashed or is_quoted):
        return closing
    for at in range(sentence.start + 1, closing - 1):
        # Where a dash opened the clause another would close it, and a comma seldom resumes a whole sentence.
        is_unlikely = is_dashed or (text[at].form == "," and text[rest.start - 1].form in ("?", "!"))
        if is_mark(text[at], PAUSES) and _resumes(text, range(at + 1, sentence.stop), is_unlikely):
            return at + 1
    return closing


@lru_cache(maxsize=100_000)
def _voice(word: Word) -> float:
    if word.form in ("?", "!") or word.modern in SPOKEN or word.feature("Person") == "2":
        return 2
    if word.is_past:
        return 0 if word.feature("Person") == "1" else -1
    if word.is_finite:
        return 0 if "Tense=Imp" in word.morph or "Mood=Cnd" in word.morph else 1.5
    return 0.5 if word.modern in OWN else 0


def _is_aside(text: Text, rest: range, mark: int) -> bool:
    """The narrator's own sentence after a dash, as in "— Vamos! — E saiu.", perhaps in quotation marks."""
    sentence = next(text.sentences(range(rest.start, next_mark(text, rest, DASHES + QUOTES))))
    is_closed = is_dash(text[mark]) or any(map(is_dash, text.words[sentence.stop : sentence.stop + 3]))
    is_own = any(text[at].modern == "eu" for at in sentence)
    # "— E, mudando de tom: —" has no verb to tell by.
    is_between = text[sentence.start].form == "E" and is_dash(text[sentence.stop])
    is_told = voice_of(text, sentence) < is_between
    return is_closed and is_mark(text[mark - 1], STOPS) and not is_own and is_told


def _is_stated(text: Text, at: int) -> bool:
    """A narrator's clause is no question or exclamation."""
    return text[next_mark(text, range(at, text.sentence(at).stop), STOPS + PAUSES + DASHES)].form not in (
        "?",
        "!",
    )


def _resumes(text: Text, rest: range, is_unlikely: bool) -> bool:
    """Whether the speech goes on with the rest of the sentence, after a pause in a reporting clause."""
    pause, first, voice = text[rest.start - 1].form, text[rest.start], voice_of(text, rest)
    if is_unlikely and voice <= 0:
        return False
    if pause != ",":
        return pause == ":" or voice >= 0 or not (first.modern == "e" or first.is_past)
    phrase = range(rest.start, next_mark(text, rest, PAUSES + DASHES))
    words = text.words[phrase.start : phrase.stop]
    if any("VerbForm=Ger" in each.morph for each in words[:3]):
        return False
    if first.modern in LINKS or first.pos in ("ADP", "ADJ") or "VerbForm=Part" in first.morph:
        # "com a voz de quem chora" has a present tense, and is still the narrator's.
        is_addressed = any(
            _voice(each) == 2 or each.feature("Person") == "1" for each in words if not each.is_past
        )
        return voice_of(text, phrase) > 0 and (is_addressed or first.modern in ("que", "e"))
    has_verb = any(each.is_finite for each in words)
    return has_verb or voice_of(text, phrase) > 0 or (first.pos not in ("ADV", "NUM") and voice > 1)
