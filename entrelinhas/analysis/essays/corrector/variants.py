"""Places where the standard accepts two forms, though graders and training texts mostly have one."""

import re
from collections.abc import Sequence

from entrelinhas.analysis.essays.corrector.edits import Edit

OPTIONAL_ACCENTS = frozenset({"fôrma", "fôrmas", "dêmos"})
# The article is optional before these, and so is the crase.
POSSESSIVES = frozenset({"minha", "tua", "sua", "nossa", "vossa"})
# A verb agrees with the head of such a subject, or with what follows it.
EITHER_NUMBER = re.compile(
    r"\b(?:(?:maioria|parte|metade|parcela|porção|milhão|bilhão|terço) d(?:e|[oa]s|ess[ea]s|est[ea]s) \w+s"
    r"|nem(?: \w+){1,3} nem \w+)(?: \w+){0,2}$"
)
# After one of these, "por que" opens an indirect question.
ASKING = re.compile(
    r"\b(?:examin|entend|compreend|sab[ae]|sei\b|explic|expliq|pergunt|question|investig|descobr|indag|analis|"
    r"mostr|discut|avali|eis\b)\w*(?:-se)?$"
)
REACH = 9


def is_accepted(forms: Sequence[str], at: int, edit: Edit) -> bool:
    """Whether the word is right as it stands, even if the edit would be right too."""
    word, following = forms[at].lower(), "".join(forms[at + 1 : at + 2]).lower()
    before = " ".join(forms[max(0, at - REACH) : at]).lower()
    if edit in (Edit.ADD_CRASE, Edit.DROP_CRASE):
        return word in ("a", "à") and following in POSSESSIVES
    if edit in (Edit.VERB_PLURAL, Edit.VERB_SINGULAR):
        return bool(EITHER_NUMBER.search(before))
    if (word, following) == ("por", "que"):
        return bool(ASKING.search(before))
    return word in OPTIONAL_ACCENTS
