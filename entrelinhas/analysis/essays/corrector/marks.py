"""What the corrector finds. Importing this loads no model."""

from dataclasses import dataclass
from enum import StrEnum

from entrelinhas.translation import Message


class Kind(StrEnum):
    """The values are stored, so they never change."""

    SPELLING = "spelling"
    ACCENT = "accent"
    CRASE = "crase"
    HYPHEN = "hyphen"
    CAPITAL = "capital"
    MISSING_COMMA = "missing_comma"
    SURPLUS_COMMA = "surplus_comma"
    PUNCTUATION = "punctuation"
    NOMINAL_AGREEMENT = "nominal_agreement"
    VERBAL_AGREEMENT = "verbal_agreement"
    GOVERNMENT = "government"
    PRONOUN_PLACEMENT = "pronoun_placement"
    CONFUSED_WORD = "confused_word"
    INFORMAL = "informal"
    FRAGMENT = "fragment"
    RUN_ON = "run_on"


KIND_NAMES = {
    Kind.SPELLING: Message("Spelling"),
    Kind.ACCENT: Message("Accent"),
    Kind.CRASE: Message("Crase"),
    Kind.HYPHEN: Message("Hyphen, joined or split words"),
    Kind.CAPITAL: Message("Capital or small letter"),
    Kind.MISSING_COMMA: Message("Missing comma"),
    Kind.SURPLUS_COMMA: Message("Surplus comma"),
    Kind.PUNCTUATION: Message("Punctuation"),
    Kind.NOMINAL_AGREEMENT: Message("Nominal agreement"),
    Kind.VERBAL_AGREEMENT: Message("Verbal agreement"),
    Kind.GOVERNMENT: Message("Government (prepositions)"),
    Kind.PRONOUN_PLACEMENT: Message("Pronoun placement"),
    Kind.CONFUSED_WORD: Message("Confused word"),
    Kind.INFORMAL: Message("Informal language"),
    Kind.FRAGMENT: Message("Sentence cut in two"),
    Kind.RUN_ON: Message("Sentences run together"),
}


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    """Characters of the text as given. They are equal for something missing."""
    kind: Kind
    suggestion: str | None
    """What replaces the span: empty to delete it, None if nothing is known."""
    explanation: Message | None
    confidence: float
