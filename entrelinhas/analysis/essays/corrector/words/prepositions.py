"""Changes the preposition that a word is, contains or lacks: "no" becomes "ao", "que" becomes "de que"."""

from collections.abc import Iterator

from entrelinhas.analysis.essays.corrector.edits import Edit

PREPOSITIONS = {
    Edit.NO_PREPOSITION: "",
    Edit.WITH_A: "a",
    Edit.WITH_DE: "de",
    Edit.WITH_EM: "em",
    Edit.WITH_COM: "com",
}
_ARTICLES = ("o", "a", "os", "as")
_POINTERS = [root + end for root in ("ess", "est", "aquel", "el") for end in ("e", "a", "es", "as")]
_CONTRACTING = [*_ARTICLES, *_POINTERS, "isso", "isto", "aquilo"]
_FOLLOWERS = ["", *_CONTRACTING, "um", "uma", "que", "seu", "sua", "seus", "suas", "todos", "todas"]


def joined(preposition: str, word: str) -> str:
    if preposition in ("de", "em") and word in _CONTRACTING:
        return ("d" if preposition == "de" else "n") + word
    if preposition == "a" and word in _CONTRACTING and word[0] in "ao":
        return "à" + word[1:] if word[0] == "a" else "a" + word
    return f"{preposition} {word}".strip()


# "A" alone is read as the article, which comes later and so wins.
PARTS = {
    joined(preposition, word): (preposition, word)
    for preposition in reversed(PREPOSITIONS.values())
    for word in _FOLLOWERS
    if " " not in joined(preposition, word)
}


def with_other_prepositions(word: str) -> Iterator[tuple[Edit, str]]:
    if word in PARTS:
        present, rest = PARTS[word]
        for edit, preposition in PREPOSITIONS.items():
            other = joined(preposition, rest)
            # Between "a" and "à" the matter is crase.
            if preposition != present and not ({present, preposition} == {"", "a"} and rest[:1] == "a"):
                yield edit, other
