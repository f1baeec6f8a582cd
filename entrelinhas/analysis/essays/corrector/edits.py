"""The changes that the network chooses among, and the kind of error that each mends."""

from enum import IntEnum, auto

from entrelinhas.analysis.essays.corrector.marks import Kind


class Edit(IntEnum):
    """What becomes of a token. The numbers are rows of the trained weights."""

    KEEP = 0
    RESPELL = auto()
    ACCENT = auto()
    ADD_CRASE = auto()
    DROP_CRASE = auto()
    JOIN = auto()
    HYPHENATE = auto()
    SPLIT = auto()
    UPPER = auto()
    LOWER = auto()
    PLURAL = auto()
    SINGULAR = auto()
    FEMININE = auto()
    MASCULINE = auto()
    VERB_PLURAL = auto()
    VERB_SINGULAR = auto()
    VERB_WE = auto()
    INFINITIVE = auto()
    WITH_A = auto()
    WITH_DE = auto()
    WITH_EM = auto()
    WITH_COM = auto()
    NO_PREPOSITION = auto()
    PROCLISIS = auto()
    ENCLISIS = auto()
    CONFUSED = auto()
    INFORMAL = auto()
    EXISTENTIAL = auto()
    DROP_COMMA = auto()
    DROP_SIGN = auto()
    TO_COMMA = auto()
    TO_COLON = auto()
    END_SENTENCE = auto()
    JOIN_SENTENCES = auto()


class Gap(IntEnum):
    """What is missing after a token."""

    NOTHING = 0
    COMMA = auto()
    STOP = auto()


_EDITS = {
    Kind.SPELLING: [Edit.RESPELL, Edit.INFINITIVE],
    Kind.ACCENT: [Edit.ACCENT],
    Kind.CRASE: [Edit.ADD_CRASE, Edit.DROP_CRASE],
    Kind.HYPHEN: [Edit.JOIN, Edit.HYPHENATE, Edit.SPLIT],
    Kind.CAPITAL: [Edit.UPPER, Edit.LOWER],
    Kind.SURPLUS_COMMA: [Edit.DROP_COMMA],
    Kind.PUNCTUATION: [Edit.DROP_SIGN, Edit.TO_COMMA, Edit.TO_COLON],
    Kind.NOMINAL_AGREEMENT: [Edit.PLURAL, Edit.SINGULAR, Edit.FEMININE, Edit.MASCULINE],
    Kind.VERBAL_AGREEMENT: [Edit.VERB_PLURAL, Edit.VERB_SINGULAR, Edit.VERB_WE],
    Kind.GOVERNMENT: [Edit.WITH_A, Edit.WITH_DE, Edit.WITH_EM, Edit.WITH_COM, Edit.NO_PREPOSITION],
    Kind.PRONOUN_PLACEMENT: [Edit.PROCLISIS, Edit.ENCLISIS],
    Kind.CONFUSED_WORD: [Edit.CONFUSED],
    Kind.INFORMAL: [Edit.INFORMAL, Edit.EXISTENTIAL],
    Kind.FRAGMENT: [Edit.JOIN_SENTENCES],
    Kind.RUN_ON: [Edit.END_SENTENCE],
}
KIND_OF = {edit: kind for kind, edits in _EDITS.items() for edit in edits}


def gap_kind(gap: Gap, ends_paragraph: bool) -> Kind:
    if gap == Gap.COMMA:
        return Kind.MISSING_COMMA
    return Kind.PUNCTUATION if ends_paragraph else Kind.RUN_ON
