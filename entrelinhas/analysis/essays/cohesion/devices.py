"""Finds the words that do link something where they stand, and those that are misused."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from entrelinhas.analysis.essays.cohesion.connectives import find_connectives
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, Word, flatten, keys

ANAPHORA = frozenset(
    keys("esse essa esses essas isso tal tais desse dessa desses dessas disso nesse nessa nesses nessas "
         "nisso este esta estes estas isto deste desta disto neste nesta ele ela eles elas dele dela deles "
         "delas seu sua seus suas cujo cuja cujos cujas qual quais aquele aquela")
)  # fmt: skip
# Openings that take up what came before, such as "Diante desse cenário", are too many to list.
OPENING = re.compile(
    r"(?:nes[st][ae]s?|des[st][ae]s? (?:jeito|feita|sorte)|"
    r"(?:a partir|a luz|a vista|a par|ante|apos|com|de|d[oa]s?|diante|em|face|frente|junto|"
    r"mediante|pel[oa]s?|perante|por|sob|"
    r"\w+ndo|dad[oa]s?|\w+[ai]d[oa]|posto|dito|visto|feito)(?<!segundo)(?<!quando) (?:\w+ ){0,3}?"
    r"(?:[nd]?es[st][ae]s?|[nd]?is[st]o|ta(?:l|is)|(?:expost|supracitad|mencionad|apresentad|citad)[oa]s?|"
    r"fatos|argumentos)|is[st]o posto|"
    r"(?:em|n[ao]|numa?|sob|de) (?:uma? )?(?:primeir|segund|ultim|outr)[ao] "
    r"(?:plano|momento|ponto|instancia|analise|lado|vies|perspectiva|otica|angulo|modo)|"
    r"outr[oa]s? (?:fator|ponto|aspecto|problema|causa|questao|desafio)\w*|"
    r"fora d[aeo]s? \w+|(?:precipua|primaria|adicional)mente|"
    r"(?:primordial|concomitante|simultanea|secundaria|conclusiva|complementar|similar)mente|"
    r"(?:conclui|infere|depreende) se|em (?:paralelo|adicao|sequencia)|a posteriori|de antemao|para mais|"
    r"como se nao bastasse|ainda|alem)\b"
)
# These give a source, an example, an aim or a concession. They do not relate a paragraph to the one before.
INNER_RELATIONS = ("example", "condition", "purpose")
INNER_PHRASES = ("conforme", "de acordo com", "embora", "ainda que", "mesmo que", "por mais que")
# Elsewhere these are a noun, an adverb of time or one of manner.
AFTER_A_PAUSE = ("caso", "logo", "então", "assim")
OPENING_WORDS = 8
MISUSE = re.compile(
    r"\b(?:(?:mas|porem|contudo) (?:porem|entretanto|contudo|todavia|no entanto)|portanto logo|logo portanto|"
    r"pois porque|haja visto|"
    r"(?:epoca|momento|periodo|tempos?|seculo|ano|dias?|decada|situacao|situacoes|casos?|fato) onde)\b"
)


class Device(NamedTuple):
    phrase: str
    relation: str
    span: Span
    sentence: int
    place: int
    """How many words of its sentence come before it."""

    @property
    def is_operator(self) -> bool:
        relates = self.relation not in INNER_RELATIONS and self.phrase not in INNER_PHRASES
        return self.phrase in ("para tanto", "para isso") or relates


def find_devices(draft: Draft) -> list[Device]:
    return [each for at, words in enumerate(draft.sentence_words) for each in _devices(draft, at, words)]


def find_operators(draft: Draft, devices: list[Device]) -> list[Device]:
    """One for each later paragraph that opens with one. Wrapping can hide a paragraph, so any line counts."""
    text, found = draft.essay.text, dict[int, Device]()
    for device in devices:
        at = device.sentence
        gap = text[draft.sentences[at - 1].span.end : draft.sentences[at].span.start] if at else ""
        is_set_off = text[: device.span.start].rstrip().endswith(",") and text[device.span.end :][:1] == ","
        opens = device.place <= 2 or (is_set_off and device.place <= OPENING_WORDS)
        if opens and device.is_operator and ("\n" in gap or "\r" in gap):
            found.setdefault(at, device)
    # A paragraph whose last full stop was forgotten runs into the next, whose operator still counts.
    starts = {span.start for span in draft.paragraphs[1:]}
    unmarked = [each for each in devices if each.place and each.is_operator and each.span.start in starts]
    return sorted([*found.values(), *unmarked], key=lambda each: each.span)


def find_misuses(draft: Draft) -> list[Span]:
    found = []
    for words in draft.sentence_words:
        line = " ".join(word.key for word in words)
        for match in MISUSE.finditer(line):
            first, last = (line.count(" ", 0, at) for at in match.span())
            found.append(Span(words[first].start, words[last].end))
    return found


def _devices(draft: Draft, sentence: int, words: list[Word]) -> Iterator[Device]:
    text = draft.essay.text
    found = find_connectives([word.key for word in words])
    if sentence and not (found and found[0].words.start == 0) and (size := _opening(text, words)):
        span = Span(words[0].start, words[size - 1].end)
        yield Device(flatten(span.of(text)).lower(), "reference", span, sentence, 0)
        found = [each for each in found if each.words.start >= size]
    for phrase, relation, places in found:
        span = Span(words[places[0]].start, words[places[-1]].end)
        before = text[words[places[0] - 1].start : span.start].rstrip() if places[0] else ","
        if phrase not in AFTER_A_PAUSE or before in ("e", "que") or before.endswith((",", ";")):
            yield Device(phrase, relation, span, sentence, places[0])


def _opening(text: str, words: list[Word]) -> int:
    """How many words make up an opening that is in no list, to its comma if that is near."""
    if not (match := OPENING.match(" ".join(word.key for word in words))):
        return 0
    size = match[0].count(" ") + 1
    pauses = (at for at, word in enumerate(words[: size + 2], 1) if text.startswith(",", word.end))
    return next((at for at in pauses if at >= size), size)
