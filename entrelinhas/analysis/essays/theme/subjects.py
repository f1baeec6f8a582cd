"""Tells a prompt that names a subject from one that is vague, figurative or empty."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from entrelinhas.analysis.essays.essay import Prompt
from entrelinhas.analysis.essays.text.spans import stems
from entrelinhas.analysis.essays.weights import Array

# These name the exercise, not what it is about.
EMPTY = frozenset(
    stems(
        "redação redações tema livre proposta simulado enem prova texto atividade aula turma semana "
        "sem título avaliação bimestre trimestre semestre língua portuguesa dissertação argumentativa "
        "produção textual ensino médio ano série desafios para sobre "
        "como qual que por uma dos das nos nas com brasil"
    )
)
# A subject word is in this share of the essays on some theme, and in hardly any on a typical theme.
AT_HOME, ELSEWHERE = 0.4, 0.05
FEWEST_ESSAYS = 8
# Subject words needed. Mere instructions hold a few, such as "escrita" and "leitura".
IN_THEME, IN_TEXTS = 2, 10


def has_theme(prompt: Prompt) -> bool:
    return not EMPTY.issuperset(stems(f"{prompt.title} {prompt.text}"))


def names_subject(prompt: Prompt, subject_words: Array) -> bool:
    """A subject that no training essay treated counts as vague, which errs on the safe side."""
    # A question or a quotation is often figurative, and good answers to it share none of its words.
    theme = "" if set(prompt.title) & set('?"“«') else prompt.title
    return any(
        np.isin(list(set(stems(text)) - EMPTY), subject_words).sum() >= fewest
        for text, fewest in ((theme, IN_THEME), (prompt.text, IN_TEXTS))
    )


def fit_subject_words(texts: Sequence[str], themes: Sequence[str]) -> Array:
    """Hashes of stems."""
    sizes = {theme: size for theme, size in Counter(themes).items() if size >= FEWEST_ESSAYS}
    uses: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for text, theme in zip(texts, themes, strict=True):
        for stem in set(stems(text)):
            uses[stem][theme] += 1
    shares = np.array([[found[theme] / size for theme, size in sizes.items()] for found in uses.values()])
    return np.compress((shares.max(1) >= AT_HOME) & (np.median(shares, 1) <= ELSEWHERE), list(uses))
