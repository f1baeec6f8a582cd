"""Labels sentence starts in novels, whose punctuation is not a newspaper's."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.language.boundaries import clear_starts
from entrelinhas.analysis.language.tokens import forms_and_spaces, token_spans
from entrelinhas.analysis.language.training.corpora import Word


def label_by_rules(book: str) -> Iterator[list[Word]]:
    """Yield the book's whole paragraphs, with the sentence starts that leave no doubt.

    No tags: given only the few that rules can tell, the network learns that novels have no others.
    """
    common_words = {word for word in book.split() if word.islower()}
    for line in book.splitlines():
        if not re.fullmatch(r"\W*[A-ZÁÉÓ].{10,900}[.!?:]", line):
            continue
        forms, spaces = forms_and_spaces(line, list(token_spans(line)))
        starts = clear_starts(forms, spaces)
        words = []
        for previous, form, start in zip(["", *forms], forms, starts, strict=False):
            # Unlike a newspaper, a novel has no headline that runs into the text without a stop.
            if start is None and not previous.endswith((".", "…", "!", "?", ":", "»", "”", '"', ")")):
                start = False
            elif (
                start is None and previous in ("...", "…") and form.istitle() and form.lower() in common_words
            ):
                start = True
            words.append(Word(form, starts_sentence=start))
        yield words
