"""An error in its sentence, with what can be checked about it."""

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.findings import Finding, Judged
from entrelinhas.analysis.essays.corrector.tokens import starts_sentence, typeset
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon

ARTICLES = frozenset(
    {"o", "a", "os", "as", "um", "uma", "esse", "essa", "esses", "essas", "muitos", "muitas"}
)
LONGEST_QUOTE = 40


class Case:
    def __init__(self, finding: Finding, paragraph: Judged, lexicon: Lexicon) -> None:
        self.paragraph, self.lexicon = paragraph, lexicon
        self.at, self.edit = finding.at, finding.edit
        self.wrong = self.quote(self.at, self.at + max(1, finding.width))
        self.right = finding.replacement or ""
        self.before = self.quote(self.at - 1, self.at) if self.at else ""
        self.after = self.quote(self.at + max(1, finding.width), self.at + max(1, finding.width) + 1)
        self.is_first = starts_sentence(paragraph.forms, self.at)

    def quote(self, start: int, stop: int) -> str:
        """Asterisks mark the quotation, so it can hold none."""
        return typeset(self.paragraph.forms[start:stop])[0].replace("*", "")[:LONGEST_QUOTE]

    def word(self, at: int, step: int) -> str:
        """The nearest token from here, in that direction, that is not punctuation."""
        while self.paragraph.form(at + step) and not self.paragraph.form(at)[:1].isalnum():
            at += step
        return self.quote(at, at + 1)

    def with_article(self, noun: int) -> str:
        has_article = self.paragraph.form(noun - 1).lower() in ARTICLES
        return self.quote(noun - has_article, noun + 1)

    def is_plural(self, at: int) -> bool | None:
        """None for a word whose form does not tell."""
        form = self.paragraph.form(at).lower()
        if not form.isalpha() or form in ("que", "se", "quem"):
            return None
        if not form.endswith("s"):
            return False
        return True if Edit.SINGULAR in self.paragraph.options[at] and form != "país" else None
