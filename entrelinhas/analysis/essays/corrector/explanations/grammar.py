"""Explains crase, agreement, government and the place of pronouns."""

import re

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.explanations.case import Case
from entrelinhas.analysis.essays.corrector.words import usage
from entrelinhas.analysis.essays.corrector.words.prepositions import PREPOSITIONS
from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.conjugation import verbs_of
from entrelinhas.translation import Message

SET_PHRASES = frozenset({"às vezes", "às pressas", "à toa", "à tona", "à mercê", "à vontade", "à margem"})
TAKES_NO_ARTICLE = re.compile(
    r"uma?|es[st][ea]s?|el[ea]s?|is[st]o|tod[oa]s?|cada|qualquer|quem|ninguém|você|nós"
)
PARTICIPLE = re.compile(r"\w+(?:[aií]do|[is]to)")
TIME = re.compile(r"\b(?:anos|meses|dias|décadas|séculos|semanas|horas)\b")


def crase(case: Case) -> Message:
    wrong, right, after = case.wrong.lower(), case.right.lower(), case.after.lower()
    if case.edit is Edit.ADD_CRASE:
        if (phrase := f"{right} {after}") in SET_PHRASES:
            return Message("The phrase *{phrase}* is written with crase.", phrase=phrase)
        if wrong.startswith("á"):
            return Message("Crase is written with the grave accent: *{right}*.", right=right)
        if wrong in ("a", "as") and after not in ("que", "de", "do", "da"):
            return Message(
                "The preposition *a* joins the article of *{wrong} {after}*, which gives *{right}*.",
                wrong=wrong,
                after=case.after,
                right=right,
            )
        return Message(
            "Here the preposition *a* meets *{wrong}*, which gives *{right}*.", wrong=wrong, right=right
        )
    if wrong.startswith("á"):
        return Message("*{right}* has no accent.", right=case.right)
    if wrong == "à" and after in verbs_of(after):
        return Message("There is no crase before a verb, such as *{after}*.", after=after)
    if wrong == "à" and TAKES_NO_ARTICLE.fullmatch(after):
        return Message("There is no crase before *{after}*, which takes no article *a*.", after=after)
    if wrong == "à" and case.is_plural(case.at + 1):
        return Message(
            "*À* cannot stand before a plural such as *{after}*: use *a*, or *às* if it is feminine.",
            after=after,
        )
    if wrong == "à" and word_lists.genders().get(after) == "m":
        return Message("There is no crase before a masculine word, such as *{after}*.", after=after)
    return Message(
        "Crase joins a preposition and an article, and one is missing here: *{right}*.", right=right
    )


def nominal_agreement(case: Case) -> Message:
    noun = case.paragraph.controllers[case.at]
    if noun is not None and _decides(case, noun):
        return Message(
            "The word agrees with *{noun}*, so it is *{right}*.",
            noun=case.quote(noun, noun + 1),
            right=case.right,
        )
    return {
        Edit.PLURAL: Message("To agree with the words around it, it goes in the plural: *{right}*."),
        Edit.SINGULAR: Message("To agree with the words around it, it stays in the singular: *{right}*."),
        Edit.FEMININE: Message("To agree with the word it refers to, it goes in the feminine: *{right}*."),
        Edit.MASCULINE: Message("To agree with the word it refers to, it goes in the masculine: *{right}*."),
    }[Edit(case.edit)].filled(right=case.right)


def _decides(case: Case, noun: int) -> bool:
    """Whether the noun has the number or gender that the edit gives."""
    if case.edit in (Edit.PLURAL, Edit.SINGULAR):
        return case.is_plural(noun) == (case.edit is Edit.PLURAL)
    form = case.paragraph.form(noun).lower()
    singular = case.paragraph.options[noun].get(Edit.SINGULAR)
    lemma = (singular and case.is_plural(noun) and singular.replacement) or form
    return word_lists.genders().get(lemma.lower()) == ("f" if case.edit is Edit.FEMININE else "m")


def verbal_agreement(case: Case) -> Message:
    verbs, subject = verbs_of(case.right.lower()), case.paragraph.controllers[case.at]
    if case.edit is Edit.VERB_SINGULAR:
        if "haver" in verbs and not PARTICIPLE.fullmatch(case.after):
            return Message(
                "*Haver* for what exists or time that has passed stays in the singular: *{right}*.",
                right=case.right,
            )
        if "fazer" in verbs and TIME.search(case.quote(case.at + 1, case.at + 4)):
            return Message(
                "*Fazer* for time that has passed stays in the singular: *{right}*.", right=case.right
            )
    if case.edit is Edit.VERB_WE:
        return Message("The subject is *nós*, or includes *eu*, so the verb is *{right}*.", right=case.right)
    is_plural = case.edit is Edit.VERB_PLURAL
    if subject is not None and case.is_plural(subject) == is_plural:
        plural = Message("The subject is *{subject}*, in the plural, so the verb is *{right}*.")
        singular = Message(
            "The core of the subject is *{subject}*, in the singular, so the verb is *{right}*."
        )
        return (plural if is_plural else singular).filled(
            subject=case.with_article(subject) if is_plural else case.quote(subject, subject + 1),
            right=case.right,
        )
    if is_plural:
        return Message("To agree with its subject, the verb goes in the plural: *{right}*.", right=case.right)
    return Message("Here the verb stays in the singular: *{right}*.", right=case.right)


def government(case: Case) -> Message:
    if case.edit is Edit.NO_PREPOSITION:
        return Message("After *{before}*, no preposition is needed here.", before=case.before)
    return Message(
        "The sentence asks for the preposition *{preposition}* here.",
        preposition=PREPOSITIONS[Edit(case.edit)],
    )


def pronoun_placement(case: Case) -> Message:
    if case.edit is Edit.PROCLISIS:
        if case.before.lower() in usage.ATTRACTING:
            return Message(
                "*{before}* draws the pronoun to before the verb: *{right}*.",
                before=case.before,
                right=case.right,
            )
        return Message("Here the pronoun comes before the verb: *{right}*.", right=case.right)
    if case.is_first:
        return Message(
            "In formal writing, a sentence does not start with *{pronoun}*.", pronoun=case.wrong.split()[0]
        )
    return Message("Formal writing prefers the pronoun after the verb here.")
