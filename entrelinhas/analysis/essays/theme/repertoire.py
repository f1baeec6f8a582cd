"""Finds an essay's outside references: people, works, laws, events and figures."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.proposal.proposals import Proposal
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, fold, keys

NAME = re.compile(r"(?<=[^\s.!?])\s+\(?([A-ZÀ-Ý][\w-]+(?:\s+(?:d[aeo]s?\s+)?[A-ZÀ-Ý][\w-]+)*)")
TITLE = re.compile(r"""["“]([^"”]{3,})["”]""")
FIGURE = re.compile(
    r"\b(?:\d[\d.,]*\s?(?:%|mil\b|milh\w+)|1[5-9]\d\d\b|20[0-4]\d\b|século\s+(?!XXI\b)[XVI]+)"
)
# The capitals that every essay has.
COMMON = frozenset(
    keys("brasil estado estados governo federal país nação ministério poder público internet sociedade "
         "educação saúde xxi legislativo executivo judiciário artigo art lei da do de das dos")
)  # fmt: skip
FIELD = re.compile(
    r"\b(?:\w+(?:olog|osof|ograf)[oa]s?|escritora?|autora?|poeta|pensadora?|educadora?|historiadora?|"
    r"economista|jornalista|cantora?|fisico|medic[oa]|ativista|lider|obra|livro|romance|poema|conto|filme|"
    r"serie|peca|novela|documentario|musica|cancao|quadro|mito\w*|personagem|protagonista|teoria|conceito|"
    r"constituicao|carta magna|artigo|lei|declaracao|estatuto|codigo|revolucao|guerra|idade media|ditadura|"
    r"antig[ao]|antiguidade|coloni\w+|iluminis\w+|seculo|decada|pesquisas?|dados|estudos?|instituto|"
    r"organizacao|segundo|conforme|consoante|de acordo|afirm\w+|defend\w+|disse|dizia|retrat\w+)\b"
)
APPLYING = re.compile(
    r"\b(?:[nd]?es[st][ae]s?|[nd]?is[st]o|ta(?:l|is)|analog\w+|semelhan\w+|similar\w*|paralel\w+|ficcao|"
    r"fora d[aeo]s?|realidade|"
    r"assim|logo|portanto|entretanto|contudo|todavia|porem|no entanto|mas|ou seja|o que|pois)\b"
)
DATED = re.compile(r"\b[Ee]m (?:1[5-9]|20)\d\d\b")
TIED = 0.5
# In sentences, its own included.
REACH = (2, 3)


class Reference(NamedTuple):
    span: Span
    """The name, title or figure."""
    is_tied: bool
    """With a sentence or two after it, it is near the theme."""
    is_used: bool
    """The essay goes on to apply it."""


def find_references(
    draft: Draft, proposal: Proposal | None, relevance_of: Callable[[Sequence[int]], float]
) -> list[Reference]:
    """The names in a proposal are its agents, and back no argument."""
    text, found = draft.essay.text, []
    for at, (span, line) in enumerate(draft.sentences):
        proposes = proposal is not None and span == proposal.sentence
        named = [] if proposes else names(draft, span)
        # A name with a date is an event, whatever words tell it.
        if named and (FIELD.search(fold(line)) or (len(named) > 1 and DATED.search(line))):
            passages = {range(at, min(at + size, len(draft.sentences))) for size in REACH}
            after = text[named[0].end : draft.sentences[min(at + 1, len(draft.sentences) - 1)].span.end]
            is_tied = any(relevance_of(each) >= TIED for each in passages)
            found.append(Reference(named[0], is_tied, bool(APPLYING.search(fold(after)))))
    return found


def names(draft: Draft, sentence: Span) -> list[Span]:
    """What could identify a source, likeliest first."""
    text, known = draft.essay.text, COMMON | set(keys(draft.essay.prompt_title))
    proper = [each for each in NAME.finditer(text, *sentence) if not known.issuperset(keys(each[1]))]
    titles = [each for each in TITLE.finditer(text, *sentence) if each[1][0].isupper()]
    worded = sorted([*titles, *proper], key=lambda each: each.start(1))
    return [Span(*each.span(1)) for each in worded] + [
        Span(*each.span()) for each in FIGURE.finditer(text, *sentence)
    ]
