"""Explains letters, accents, hyphens and capitals."""

import re

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.explanations.case import Case
from entrelinhas.analysis.essays.corrector.words.lexicon import UNACCENTED
from entrelinhas.analysis.language.clitics import split_clitics
from entrelinhas.translation import Message

DROPPED_IN_2009 = re.compile(r"ü|éi(?:as?|cos?)$|ói(?:[oa]s?|c[oa]s?)$|êem$|ôos?$")
FAR_RARER = 1.5
ACCENTED_WORDS = {
    "é": Message("The verb is *é*, with an accent; *e* only links words or clauses."),
    "e": Message("*E*, which links words or clauses, has no accent; *é* is the verb."),
    "está": Message("The verb is *está*, with an accent; *esta* points to something, as in *esta casa*."),
    "esta": Message("*Esta*, which points to something, has no accent; *está* is the verb."),
    "país": Message("A nation is a *país*, with an accent; *pais* are parents."),
    "dá": Message("The verb *dar* gives *dá*, with an accent; *da* is *de* + *a*."),
}


def letters(case: Case) -> Message:
    if case.edit is Edit.INFINITIVE:
        return Message("Here the verb is in the infinitive, which ends in r: *{right}*.", right=case.right)
    if case.lexicon.is_word(case.wrong):
        return Message(
            "*{wrong}* exists, but the word that fits here seems to be *{right}*.",
            wrong=case.wrong,
            right=case.right,
        )
    return Message(
        "*{wrong}* is not in the dictionary: you probably meant *{right}*.",
        wrong=case.wrong,
        right=case.right,
    )


def accent(case: Case) -> Message:
    wrong, right = case.wrong.lower(), case.right.lower()
    if right in ACCENTED_WORDS and case.lexicon.is_word(wrong):
        return ACCENTED_WORDS[right]
    if DROPPED_IN_2009.search(wrong) and not DROPPED_IN_2009.search(right):
        return Message("Since the spelling reform of 2009, the word is written *{right}*.", right=case.right)
    # The dictionary has forms that nobody uses, such as "seculo", of the verb "secular".
    if case.lexicon.is_word(wrong) and case.lexicon.zipf(wrong) > case.lexicon.zipf(right) - FAR_RARER:
        return Message(
            "The accent makes it another word: here it is *{right}*, not *{wrong}*.",
            right=case.right,
            wrong=case.wrong,
        )
    if right == right.translate(UNACCENTED):
        return Message("*{right}* has no accent.", right=case.right)
    if not re.search("[áéíóúâêô]", wrong) and re.search("[áéíóúâêô]", right):
        return Message("*{right}* takes an accent.", right=case.right)
    if not re.search("[ãõ]", wrong) and re.search("[ãõ]", right):
        return Message("*{right}* takes a tilde, for its nasal sound.", right=case.right)
    return Message("The word is written *{right}*.", right=case.right)


def hyphen(case: Case) -> Message:
    if case.edit is Edit.JOIN:
        return Message("Here it is one word, with no space or hyphen: *{right}*.", right=case.right)
    if case.edit is Edit.SPLIT:
        return Message("These are separate words, with no hyphen: *{right}*.", right=case.right)
    if split_clitics(case.right.lower())[1]:
        return Message("A pronoun after its verb is joined to it by a hyphen: *{right}*.", right=case.right)
    return Message("*{right}* is written with a hyphen.", right=case.right)


def capital(case: Case) -> Message:
    if case.edit is Edit.LOWER:
        return Message("Inside the sentence, *{right}* needs no capital letter.", right=case.right)
    if case.is_first:
        return Message("A sentence starts with a capital letter: *{right}*.", right=case.right)
    if case.before in (",", ";", ":") and not case.lexicon.entry(case.wrong).capital_share:
        return Message("If a new sentence starts here, it takes a full stop and a capital letter.")
    return Message("As a name, or part of one, *{right}* takes a capital letter.", right=case.right)
