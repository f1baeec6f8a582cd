"""Tells, from small words and line ends, whether a text is Portuguese, a story or verse."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.layout import find_lines
from entrelinhas.analysis.essays.text.spans import Span, keys

# Common words that only one of the two sides uses.
PORTUGUESE = frozenset(
    keys("não um uma com em ao aos na nas das é são pelo pela seu sua seus suas muito também isso essa esse "
         "ou já mais foi tem pessoas ainda assim além pois quando ele ela eles sem até nem então")
)  # fmt: skip
FOREIGN = frozenset(
    keys("the and of to is that it are with this be have not they we was which but from will their by "
         "el los las y en del un una con pero muy es hay sus también cuando al lo personas más ellos sin "
         "le les et est des du une dans pour qui pas sur avec sont il di che per non della gli sono "
         "der die und ist nicht ein eine zu mit von den sich auf für")
) - {"mas", "pas", "sus", "lo", "los", "las", "sono"}  # fmt: skip
PAST = re.compile(
    r"\w{2,}(?:ou|ava|avam|aram|eram|iram|eu|iu|ei)|era|eram|tinha|tinham|disse|fez|veio|fui|ia|viu"
)
NOT_PAST = frozenset(keys("museu europeu ateu judeu liceu pneu estou geram superam esperam consideram grava"))
TELLING = frozenset(keys("eu me meu minha comigo ela ele dela dele naquele naquela"))
ABSTRACT = re.compile(r"\w{3,}(?:cao|coes|sao|dades?|ismo|[ae]ncias?|mentos?|mente|[ai]vel|ais|ic[oa]s?)")
LONGEST_VERSE = 9
FEWEST_VERSES = 8


def foreign_share(draft: Draft) -> float:
    """Among the words that reveal a language, the share from another one. Other alphabets count too."""
    foreign = sum(word in FOREIGN or word[:1] > "\u036f" for word in draft.keys)
    # The constant keeps a few quoted words from deciding for a short text.
    return foreign / (foreign + sum(word in PORTUGUESE for word in draft.keys) + 3)


def foreign_sentences(draft: Draft) -> list[Span]:
    return [
        each.span for each in draft.sentences if _count(each.text, FOREIGN) > _count(each.text, PORTUGUESE)
    ]


def narration(words: Sequence[str]) -> float:
    """Past-tense verbs, and at half weight the pronouns of storytelling, per word."""
    past = sum(word not in NOT_PAST and bool(PAST.fullmatch(word)) for word in words)
    return (past + min(past, sum(word in TELLING for word in words)) / 2) / (len(words) + 20)


def abstraction(words: Sequence[str]) -> float:
    """The share of the long words of argument, such as "desigualdade", which a story in any tense lacks."""
    return sum(bool(ABSTRACT.fullmatch(word)) for word in words) / len(words)


def verses(draft: Draft) -> tuple[list[Span], float]:
    """The lines of a text that looks set in verse, and the share of them that rhyme."""
    text = draft.essay.text
    spans = [line for line in find_lines(text) if keys(line.of(text))]
    lines = [span.of(text) for span in spans]
    if len(lines) < FEWEST_VERSES or median(len(keys(line)) for line in lines) > LONGEST_VERSE:
        return [], 0.0
    width = max(map(len, lines))
    # Wrapped prose breaks a line only when the next word does not fit.
    early = sum(len(line) + len(following.split()[0]) < width for line, following in pairwise(lines))
    ends = [keys(line)[-1] for line in lines]
    rhymes = sum(
        any(
            len(end) > 2 and end != other and end[-2:] == other[-2:]
            for other in ends[max(0, at - 2) : at + 3]
        )
        for at, end in enumerate(ends)
    )
    stops = sum(line[-1] in ".!?" for line in lines)
    capitals = sum(line[0].isupper() for line in lines) - stops
    unpunctuated = len(draft.sentences) <= 2 and len(draft.keys) < 200
    looks_so = unpunctuated or max(rhymes, capitals) >= 0.5 * len(lines)
    is_verse = looks_so and early >= 0.4 * len(lines) and stops <= 0.6 * len(lines)
    return (spans, rhymes / len(lines)) if is_verse else ([], 0.0)


def _count(text: str, words: frozenset[str]) -> int:
    return sum(word in words for word in keys(text))
