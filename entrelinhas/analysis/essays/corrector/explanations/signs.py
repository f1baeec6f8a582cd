"""Explains commas, other punctuation, and where sentences end."""

import re

from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.explanations.case import Case
from entrelinhas.analysis.essays.corrector.tokens import starts_sentence
from entrelinhas.analysis.essays.corrector.words import usage
from entrelinhas.analysis.language.conjugation import verbs_of
from entrelinhas.translation import Message

OPENS_CLAUSE = ("mas", "porém", "contudo", "entretanto", "todavia", "pois")


def missing_comma(case: Case) -> Message:
    for start in range(max(0, case.at + 1 - usage.LONGEST_LINK), case.at + 1):
        phrase = case.quote(start, case.at + 1)
        is_set_off = starts_sentence(case.paragraph.forms, start) or case.paragraph.form(start - 1) in ",;"
        if is_set_off and usage.LINKING.fullmatch(phrase.lower()):
            return Message("A linking phrase such as *{phrase}* is followed by a comma.", phrase=phrase)
    if case.after in OPENS_CLAUSE:
        return Message("A comma goes before *{after}*.", after=case.after)
    return Message(
        "A comma is missing between *{before}* and *{after}*.",
        before=case.word(case.at, -1),
        after=case.word(case.at + 1, 1),
    )


def surplus_comma(case: Case) -> Message:
    subject = case.paragraph.controllers[case.at + 1]
    is_finite = verbs_of(case.after.partition("-")[0]) and not re.search(
        r"(?:[aií]d[oa]s?|ndo|r)$", case.after
    )
    # With another comma between them, this one may close an aside.
    if is_finite and subject is not None and subject < case.at:
        between = case.paragraph.forms[subject : case.at]
        if all(form[0].isalnum() for form in between) and between[-1] != "que":
            return Message(
                "No comma goes between the subject (*{subject}*) and its verb (*{verb}*).",
                subject=case.with_article(subject),
                verb=case.after,
            )
    return Message(
        "No comma is needed between *{before}* and *{after}*.",
        before=case.word(case.at, -1),
        after=case.word(case.at, 1),
    )


def other_sign(case: Case) -> Message:
    if case.edit is Gap.STOP:
        return Message("The paragraph ends without a full stop.")
    if case.edit is Edit.TO_COLON:
        return Message("What follows was announced by what came before, so a colon fits here.")
    if case.edit is Edit.TO_COMMA:
        return Message("A comma is enough after *{before}*.", before=case.word(case.at, -1))
    return Message(
        "The sentence goes on after *{before}*, with no punctuation.", before=case.word(case.at, -1)
    )


def fragment(case: Case) -> Message:
    return Message(
        "What starts at *{after}* depends on the sentence before: join the two, with no capital letter.",
        after=case.quote(case.at + 1, case.at + 3),
    )


def run_on(case: Case) -> Message:
    return Message(
        "A new sentence starts at *{after}*: use a full stop, and a capital letter after it.",
        after=case.quote(case.at + 1, case.at + 3),
    )
