"""Labels this project's tokens with any other spaCy pipeline."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, pairwise
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

from entrelinhas.analysis.language.clitics import split_clitics
from entrelinhas.analysis.language.neural.annotator import Annotate, Labels, Text
from entrelinhas.analysis.language.pipeline import COMPONENT, Component
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.errors import ModelError

_UNUSED_COMPONENTS = ("ner", "entity_ruler", "entity_linker", "textcat", "textcat_multilabel")


def load_pipeline(name: str) -> tuple[Annotate, list[Path]]:
    """Take a package's name or a folder. Return the pipeline, and its folder if it has one."""
    try:
        nlp = spacy.load(name, exclude=_UNUSED_COMPONENTS)
    # Loading runs the pipeline's own code and readers, which raise whatever they like.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"Cannot load the spaCy pipeline {name!r}. Install it (python -m spacy download NAME), "
            f"give its folder, or name none to use the shipped one. spaCy said: {cause}"
        ) from error
    ours = dict(nlp.pipeline).get(COMPONENT)
    # One that this project trained needs no Doc, which is slow to make.
    annotate = ours.annotator.annotate if isinstance(ours, Component) else partial(_annotate, nlp, name)
    return annotate, [nlp.path] if nlp.path else []


def _respelt(form: str) -> str:
    modern = modernise(form)
    if modern == form.lower():
        return form
    return modern.upper() if form.isupper() else modern.capitalize() if form[0].isupper() else modern


def _tidy_lemma(lemma: str, form: str, pos: str) -> str:
    """Bring another pipeline's lemma into line: `pt_core_news` gives "conservar se" for conservava-se."""
    words = lemma.split() or [form]
    if split_clitics(modernise(form))[1]:
        words = words[:1]
    return " ".join(map(_respelt if pos == "PROPN" else modernise, words))


def _tree(sentence: Span) -> Iterator[tuple[int | None, str]]:
    """Where the pipeline cut sentences otherwise, the first word with no head here is the root."""
    first = sentence.start
    loose = [word.i for word in sentence if word.head.i == word.i or not first <= word.head.i < sentence.end]
    for word in sentence:
        if word.i in loose:
            yield (None, "root") if word.i == loose[0] else (loose[0] - first, "dep")
        else:
            yield word.head.i - first, word.dep_


def _annotate(nlp: Language, name: str, texts: Sequence[Text]) -> Labels:
    labels = Labels([], [], [], [], [], [])
    # The zone frees the words that these texts add to the vocabulary.
    with nlp.memory_zone():
        # Another pipeline knows only modern spelling.
        docs = (Doc(nlp.vocab, list(map(_respelt, text.forms)), text.spaces) for text in texts)
        for text, doc in zip(texts, nlp.pipe(docs, batch_size=len(texts)), strict=True):
            if len(doc) != len(text.forms):
                raise ModelError(f"The pipeline {name!r} merges or splits tokens. Choose one that does not.")
            for form, word in zip(text.forms, doc, strict=True):
                labels.lemmas.append(_tidy_lemma(word.lemma_, form, word.pos_))
                labels.tags.append(word.pos_)
                labels.morphs.append(str(word.morph))
            labels.starts.extend(starts := text.starts((doc.to_array("SENT_START") == 1).tolist()))
            is_parsed = doc.has_annotation("DEP")
            for first, last in pairwise([*compress(range(len(doc)), starts), len(doc)]):
                for head, dep in _tree(doc[first:last]):
                    labels.heads.append(head if is_parsed else None)
                    labels.deps.append(dep if is_parsed else None)
    return labels
