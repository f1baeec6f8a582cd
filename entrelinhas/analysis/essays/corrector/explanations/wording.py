"""Explains confused and informal words."""

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.explanations.case import Case
from entrelinhas.translation import Message

# By the word that is right.
MEANINGS = {
    "mas": Message("*Mas* opposes two ideas, like *porém*; *mais* is the opposite of *menos*."),
    "mais": Message("*Mais* is the opposite of *menos*; *mas* opposes two ideas, like *porém*."),
    "há": Message("*Há*, from the verb *haver*, means that something exists or that time has passed."),
    "a": Message("*Há* is for what exists and for time that has passed; here it is just *a*."),
    "mal": Message("*Mal* is the opposite of *bem*; *mau* is the opposite of *bom*."),
    "mau": Message("*Mau* is the opposite of *bom*; *mal* is the opposite of *bem*."),
    "porque": Message("To give a cause, like *pois*, it is one word with no accent: *porque*."),
    "por que": Message("In the sense of *por qual motivo* or *pelo qual*, it is two words: *por que*."),
    "em que": Message("*Onde* is for places; for anything else, use *em que*."),
    "onde": Message("*Aonde* goes with movement towards a place; otherwise it is *onde*."),
    "traz": Message("*Traz* is from the verb *trazer*; *trás* is a position, as in *para trás*."),
    "trás": Message("*Trás* is a position, as in *para trás*; *traz* is from the verb *trazer*."),
    "haja": Message("*Haja* is from the verb *haver*; *aja* is from *agir*."),
    "houve": Message("*Houve* is from the verb *haver*; *ouve* is from *ouvir*."),
    "perda": Message("The noun is *perda*; *perca* is a form of the verb *perder*."),
    "eu": Message("The subject of a verb is *eu*, not *mim*."),
    "a fim": Message("For a purpose, it is two words: *a fim de*. *Afim* means similar."),
    "se não": Message("For a condition, like *caso não*, it is two words: *se não*."),
    "senão": Message("In the sense of *do contrário* or *a não ser*, it is one word: *senão*."),
    "a gente": Message("An *agente* is someone who acts. For *nós* it is *a gente*, which is informal."),
    "menos": Message("*Menos* never changes: *menas* does not exist."),
}


def confused_word(case: Case) -> Message:
    right = case.right.lower()
    if right.startswith("cuj"):
        return Message("No article follows *{right}*.", right=right)
    if (case.wrong.lower(), right) == ("más", "mas"):
        return Message("*Mas*, like *porém*, has no accent; *más* is the opposite of *boas*.")
    if right in MEANINGS and case.wrong.lower() not in ("más", "por quê"):
        return MEANINGS[right]
    return Message(
        "*{wrong}* and *{right}* are easily confused: here it is *{right}*.",
        wrong=case.wrong,
        right=case.right,
    )


def informal(case: Case) -> Message:
    if case.edit is Edit.EXISTENTIAL:
        return Message("*Ter* in the sense of existing belongs to speech: write *{right}*.", right=case.right)
    if case.right:
        return Message(
            "*{wrong}* is informal: in an essay, write *{right}*.", wrong=case.wrong, right=case.right
        )
    return Message("*{wrong}* is informal: rephrase it for an essay.", wrong=case.wrong)
