"""The gender, number and diminutive forms of a noun or adjective."""

from entrelinhas.analysis.language.spelling import modernise


def inflections(lemma: str) -> frozenset[str]:
    """Return the forms of a noun or adjective in modern lower case, itself included."""
    word = modernise(lemma)
    if word.endswith("o"):
        stem = word[:-2] + "qu" if word.endswith("co") else word[:-1]
        forms = {word, word[:-1] + "a", stem + "inho", stem + "inha"}
    else:
        forms = {word, word + "a"} if word.endswith("or") else {word}
    return frozenset(forms | {form + ("es" if form.endswith("r") else "s") for form in forms})
