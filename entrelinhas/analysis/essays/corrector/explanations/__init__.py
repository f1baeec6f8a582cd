"""One line on each error. A rule is given only where the words around it bear it out."""

from collections.abc import Callable

from entrelinhas.analysis.essays.corrector.explanations import grammar, signs, spelling, wording
from entrelinhas.analysis.essays.corrector.explanations.case import Case
from entrelinhas.analysis.essays.corrector.findings import Finding, Judged
from entrelinhas.analysis.essays.corrector.marks import Kind
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon
from entrelinhas.translation import Message

EXPLAINERS: dict[Kind, Callable[[Case], Message]] = {
    Kind.SPELLING: spelling.letters,
    Kind.ACCENT: spelling.accent,
    Kind.HYPHEN: spelling.hyphen,
    Kind.CAPITAL: spelling.capital,
    Kind.CRASE: grammar.crase,
    Kind.NOMINAL_AGREEMENT: grammar.nominal_agreement,
    Kind.VERBAL_AGREEMENT: grammar.verbal_agreement,
    Kind.GOVERNMENT: grammar.government,
    Kind.PRONOUN_PLACEMENT: grammar.pronoun_placement,
    Kind.MISSING_COMMA: signs.missing_comma,
    Kind.SURPLUS_COMMA: signs.surplus_comma,
    Kind.PUNCTUATION: signs.other_sign,
    Kind.FRAGMENT: signs.fragment,
    Kind.RUN_ON: signs.run_on,
    Kind.CONFUSED_WORD: wording.confused_word,
    Kind.INFORMAL: wording.informal,
}


def explain(finding: Finding, paragraph: Judged, lexicon: Lexicon) -> Message:
    return EXPLAINERS[finding.kind](Case(finding, paragraph, lexicon))
