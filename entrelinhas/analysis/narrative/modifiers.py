"""Finds the noun that a word describes. Word order is trusted before the parser, which old prose misleads."""

from entrelinhas.analysis.language.word_lists import genders
from entrelinhas.analysis.narrative.lexicon import ARTICLES, DEGREES, PEOPLE
from entrelinhas.analysis.narrative.text import Text, Word

REACH = 8


def has_determiner(text: Text, at: int) -> bool:
    before = text[at - 1]
    return before.modern in ARTICLES or (before.pos in ("DET", "NUM") and before.modern not in DEGREES)


def is_adjective(text: Text, at: int) -> bool:
    """The tagger takes many for nouns, which would have a determiner or a preposition, unless plural."""
    word, before = text[at], text[at - 1]
    is_bare = before.pos in ("ADV", "CCONJ", "VERB") and not word.modern.endswith("s")
    is_paired = before.modern == "e" and text[at - 2].pos == "ADJ"
    return word.pos == "ADJ" or is_bare or is_paired or before.modern in DEGREES


def described_by(text: Text, at: int) -> int | None:
    """None where the word is itself a noun."""
    word = text[at]
    if (following := _following_noun(text, at)) and not _is_noun_for(word, text[at - 1]):
        return following
    if has_determiner(text, at):
        return None
    back = at - 1
    while back > at - 4 and (text[back].modern in DEGREES or text[back].pos == "ADJ"):
        back -= 1
    if text[back].pos == "PROPN" or _is_noun_for(word, text[back]):
        return back
    # In "o pobre negro" the word is the noun, whatever its tag.
    if not is_adjective(text, at) or has_determiner(text, back + 1) or has_determiner(text, at - 1):
        return None
    return _by_syntax(text, at)


def _following_noun(text: Text, at: int) -> int | None:
    """As in "as brancas nuvens" and "suas negras e bastas madeixas", but not "o negro escravo"."""
    is_paired = text[at + 1].form in ("e", ",") and text[at + 2].pos == "ADJ" and has_determiner(text, at)
    noun = text[following := at + 3 if is_paired else at + 1]
    if not _is_noun_for(text[at], noun):
        return None
    is_marked = text[at].pos == "ADJ" or text.deps[at] == "amod"
    return following if is_marked or (noun.lemma not in PEOPLE and text.deps[following] != "amod") else None


def _by_syntax(text: Text, at: int) -> int | None:
    head = at
    while text.deps[head] == "conj" and (above := text.head(head)) and text[above].pos in ("ADJ", "VERB"):
        head = above
    if text.deps[head] in ("amod", "acl"):
        return text.head(head)
    earlier = range(at - 1, max(at - REACH, text.sentence(at).start - 1), -1)
    agreeing = (each for each in earlier if _is_noun_for(text[at], text[each]))
    return next(iter(text.dependents(head, "nsubj") or agreeing), None)


def _is_noun_for(adjective: Word, noun: Word) -> bool:
    """Whether they agree. The tagger takes some adjectives for nouns, so the dictionary is asked too."""
    if noun.pos != "NOUN" or adjective.modern.endswith("s") != noun.modern.endswith("s"):
        return False
    gender = genders().get(noun.lemma) or noun.feature("Gender")[:1].lower()
    is_inflected = not noun.modern.startswith(noun.lemma) or noun.lemma.endswith(("ado", "ido", "oso"))
    is_known = (
        noun.lemma in genders() or noun.lemma in PEOPLE or (adjective.pos == "ADJ" and not is_inflected)
    )
    return is_known and ("f" if adjective.modern.removesuffix("s").endswith("a") else "m") in (gender or "mf")
