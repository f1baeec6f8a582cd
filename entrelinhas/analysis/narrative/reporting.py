"""Tells the narrator's words from a speaker's: "disse ele, sorrindo" among those of the speech."""

from functools import cache

from entrelinhas.analysis.narrative.lexicon import ALSO_SAYING, SAYING
from entrelinhas.analysis.narrative.text import Text, Word

# A PDF set in the Symbol font gives ¾ for a dash.
DASHES = "-‐‑‒–—―−─⎯¾"
OPENING_QUOTES, CLOSING_QUOTES, PLAIN_QUOTES = "«“„‘‹", "»”’›", "\"'"
QUOTES = OPENING_QUOTES + CLOSING_QUOTES + PLAIN_QUOTES
STOPS, PAUSES = ".!?…", ",;:"
PRONOUNS = frozenset(
    {"ele", "ela", "eles", "elas", "eu", "nós", "este", "esta", "aquele", "aquela", "todos", "alguém"}
)
CLITICS = frozenset({"lhe", "lhes", "me", "nos"})
SPOKEN = frozenset({
    "você", "vocês", "vosmecê", "tu", "te", "ti", "contigo", "teu", "tua", "teus", "tuas", "vós", "vos", "vosso",
    "vossa", "aqui", "cá", "isto", "hoje", "amanhã", "ontem", "sim", "ora", "adeus", "oh", "ah", "olhe", "olha",
})  # fmt: skip
OWN = frozenset({"eu", "me", "mim", "comigo", "meu", "minha", "meus", "minhas", "nós", "nosso", "nossa"})
LINKS = frozenset(
    {"que", "enquanto", "quando", "como", "e", "cujo", "cuja", "já", "ainda", "quase", "depois", "sempre"}
)


def is_dash(word: Word) -> bool:
    return 0 < len(word.form) <= 3 and word.form[0] in DASHES and not word.form.strip(DASHES)


def is_mark(word: Word, marks: str) -> bool:
    return bool(word.form) and word.form[0] in marks


@cache
def voice(word: Word) -> float:
    """Above zero for what speakers say, below it for what narrators do."""
    if word.form in ("?", "!") or word.modern in SPOKEN or word.feature("Person") == "2":
        return 2
    if word.is_past:
        return 0 if word.feature("Person") == "1" else -1
    if word.is_finite:
        return 0 if "Tense=Imp" in word.morph or "Mood=Cnd" in word.morph else 1.5
    return 0.5 if word.modern in OWN else 0


def voice_of(text: Text, span: range) -> float:
    return sum(map(voice, text.words[span.start : span.stop]))


def verb_of(text: Text, at: int) -> int:
    """Where the verb of a reporting clause would be, which is after any pronoun: "lhe disse ele"."""
    return at + (text[at].modern in CLITICS)


def starts_clause(text: Text, at: int, mark: Word) -> bool:
    """Whether a reporting clause starts there, after that mark."""
    verb = text[at := verb_of(text, at)]
    after = text[at + 1]
    if verb.lemma in ("costumar", "ir") and verb.is_past:
        return any(each.lemma in SAYING for each in text.words[at + 1 : at + 3]) and is_dash(mark)
    has_subject = (
        after.modern in PRONOUNS
        or (after.is_capitalised and after.is_word)
        or (after.modern in ("o", "a", "os", "as", "um", "uma") and text[at + 2].pos != "VERB")
    )
    is_set_off = is_dash(mark) or is_mark(mark, QUOTES)
    is_lower = not text[at].is_capitalised
    is_abrupt = is_lower and (is_set_off or mark.form in ("?", "!"))
    if verb.lemma not in ALSO_SAYING:
        is_told = (
            verb.is_past
            and verb.feature("Person") != "2"
            and verb.lemma not in ("ser", "estar", "ter", "haver")
        )
        return is_told and is_abrupt and (has_subject or is_set_off) and _is_stated(text, at)
    if not verb.is_finite or verb.feature("Person") == "2" or after.modern in ("que", "se"):
        return False
    if not verb.is_past:
        # Some narrators use the present, but so do speakers: ", diz o ditado".
        is_present = "Mood=Ind" in verb.morph and "Person=3|Tense=Pres" in verb.morph
        return (
            is_present and has_subject and is_lower and (is_set_off or (is_abrupt and verb.lemma in SAYING))
        )
    if not is_lower:
        return (
            (is_set_off or verb.lemma in SAYING) and has_subject and mark.form != "." and _is_stated(text, at)
        )
    is_bare = not after.is_word or "VerbForm=Ger" in after.morph
    return is_abrupt or has_subject or is_bare or verb.lemma in SAYING or _has_late_subject(text, at)


def clause_end(text: Text, start: int, stop: int, is_dashed: bool) -> int:
    """Where a reporting clause stops: at the mark that resumes the speech, or after the one that ends the clause."""
    closing = next((at for at in range(start, stop) if is_dash(text[at])), None)
    sentence = text.sentence(start)
    for at in range(start + 1, min(stop, sentence.stop)):
        word = text[at]
        if is_dash(word) or (
            is_mark(word, QUOTES) and not is_mark(text[at - 1], "") and _ends_quote(text, at)
        ):
            return at
        is_closed = closing is not None and closing < sentence.stop and (is_dashed or closing == at + 1)
        if is_mark(word, PAUSES) and not is_closed and _resumes(text, at, min(stop, sentence.stop)):
            return at + 1
    return min(stop, sentence.stop)


def _ends_quote(text: Text, at: int) -> bool:
    return not text[at - 1].is_word or not text[at + 1].is_word


def _is_stated(text: Text, at: int) -> bool:
    """A narrator's clause is no question or exclamation."""
    marks = (each.form for each in text.words[at : at + 40] if is_mark(each, STOPS + PAUSES + DASHES))
    return next(marks, ".") not in ("?", "!")


def _has_late_subject(text: Text, verb: int) -> bool:
    """As in "continuou em voz baixa Isaura", or with none but a manner: "continuou com doçura"."""
    return text[verb + 1].pos == "ADV" or text[verb + 1].modern == "com"


def _resumes(text: Text, pause: int, stop: int) -> bool:
    """Whether the speech goes on after a pause in a reporting clause."""
    first = text[pause + 1]
    ends = (at for at in range(pause + 1, stop) if is_mark(text[at], PAUSES + DASHES))
    phrase = range(pause + 1, next(ends, stop))
    if text[pause].form == ":":
        return True
    if text[pause].form == ";":
        return not (first.modern == "e" or first.is_past) or voice_of(text, range(pause + 1, stop)) >= 0
    if any("VerbForm=Ger" in text[at].morph for at in phrase[:3]):
        return False
    words = text.words[phrase.start : phrase.stop]
    own = voice_of(text, phrase)
    if first.modern in LINKS or first.pos in ("ADP", "ADJ") or "VerbForm=Part" in first.morph:
        # "com a voz de quem chora" has a present tense, and is still the narrator's.
        has_person = any(
            each.modern in SPOKEN or each.feature("Person") in ("1", "2")
            for each in words
            if not each.is_past
        )
        return own > 0 and (
            has_person or first.modern in ("que", "e") or any(each.form in "?!" for each in words)
        )
    if any(each.is_finite for each in words):
        return True
    return own > 0 or (first.pos != "ADV" and voice_of(text, range(pause + 1, stop)) > 1)
