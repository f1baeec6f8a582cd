"""Plants errors in a paragraph, beside those that it already has."""

import re
from random import Random

from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.tokens import capitalised, quoted
from entrelinhas.analysis.essays.corrector.training.examples import Example, Slot, forms_of
from entrelinhas.analysis.essays.corrector.training.faults import Faults

# Model-written: what opens a clause that cannot stand alone.
DEPENDENT = re.compile(
    r"(pois|porque|que|o que|[oa]s? qua(l|is)|visto que|já que|uma vez que|haja vista|a fim de|além de|onde|"
    r"cuj[oa]s?|de modo que|tendo em vista|bem como|assim como|para que|por meio d\w+|\w+[aei]ndo(-\w+)?)\b"
)
LINKS = frozenset({"que", "pois", "mas", "e", "porque", "como", "onde", "quando"})


class Planter:
    def __init__(self, proposer: Proposer, classes: dict[str, str]) -> None:
        self._proposer, self._faults = proposer, Faults(proposer, classes)

    def planted(self, example: Example, density: float, random: Random) -> Example:
        """A density of one gives a little more errors than a student makes."""
        slots = list(example)
        is_quoted = quoted(forms_of(slots))
        # From the end, so that the places still to come stay where they are.
        for at in reversed(range(len(slots)) if density else ()):
            around = slots[max(0, at - 1) : at + 2]
            is_sound = all(slot.edit == Edit.KEEP and slot.gap == Gap.NOTHING for slot in around)
            if is_sound and not is_quoted[at]:
                draw = random.random() / density
                if slots[at].form in (",", "."):
                    self._at_sign(slots, at, draw, random)
                elif not self._at_word(slots, at, draw, random) and at:
                    self._add_sign(slots, at, random.random() / density, random)
        return slots

    def _at_word(self, slots: Example, at: int, draw: float, random: Random) -> bool:
        forms = forms_of(slots)
        for chance, wrong, edit, width in self._faults.at(forms, at, random):
            draw -= chance
            if draw < 0:
                first, *rest = wrong.split()
                changed = [*forms[:at], first, *rest, *forms[at + width :]]
                options = self._proposer.options(changed, at)
                right = " ".join(forms[at : at + width])
                exact = next((each for each in options if options[each].replacement == right), None)
                if exact is None and (edit not in options or edit not in (Edit.RESPELL, Edit.NO_PREPOSITION)):
                    return False
                planted = slots[at]._replace(form=first, edit=exact or edit)
                slots[at : at + width] = [planted, *(Slot(form, None) for form in rest)]
                return True
        return False

    def _at_sign(self, slots: Example, at: int, draw: float, random: Random) -> None:
        following = " ".join(forms_of(slots[at + 1 : at + 5]))
        if not at or not slots[at - 1].form[-1].isalnum():
            return
        if slots[at].form == ",":
            if draw < 0.06:
                self._drop(slots, at, Gap.COMMA)
            elif draw < 0.064:
                slots[at] = Slot(";", Edit.TO_COMMA)
            elif draw < 0.14 and DEPENDENT.match(following):
                slots[at] = Slot(".", Edit.JOIN_SENTENCES)
                slots[at + 1] = slots[at + 1]._replace(form=capitalised(slots[at + 1].form))
        elif not following:
            if draw < 0.03:
                self._drop(slots, at, Gap.STOP)
        elif draw < 0.08 and following[0].isupper() and len(slots[at - 1].form) > 3:
            opening = slots[at + 1]
            is_name = self._proposer.lexicon.entry(opening.form).capital_share > 0.3
            if not is_name and (draw < 0.07 or random.random() < 0.5):
                slots[at + 1] = opening._replace(form=opening.form.lower())
            if draw < 0.07:
                slots[at] = Slot(",", Edit.END_SENTENCE)
            else:
                self._drop(slots, at, Gap.STOP)

    def _add_sign(self, slots: Example, at: int, draw: float, random: Random) -> None:
        before, word = slots[at - 1].form.lower(), slots[at].form
        if not before[-1].isalpha() or not word[0].isalpha():
            return
        left, right = self._faults.word_class(before), self._faults.word_class(word.lower())
        ends_subject = (
            left in ("NOUN", "ADJ", "PROPN") and right == "VERB" and not word.endswith(("r", "ndo"))
        )
        opens_object = left == "VERB" and (right == "DET" or word == "que")
        chance = 0.04 if ends_subject else 0.012 if before in LINKS else 0.008 if opens_object else 0.0006
        if draw < chance:
            is_comma = random.random() < 0.95
            slots.insert(
                at, Slot(",", Edit.DROP_COMMA) if is_comma else Slot(random.choice(";:"), Edit.DROP_SIGN)
            )

    @staticmethod
    def _drop(slots: Example, at: int, gap: Gap) -> None:
        slots[at - 1 : at + 1] = [slots[at - 1]._replace(gap=gap)]
