"""Adds to a template the neighbouring words that its members share."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS
from entrelinhas.analysis.patterns.families.places import Place, Word
from entrelinhas.analysis.patterns.families.templates import Slot, Template, ranked

AGREEMENT = 0.75
MOST_CHOICES = 3
# One slot for every sign, so that the kind of a dash or of a quotation mark sets nothing apart.
SIGN = Slot(tag="PUNCT")


def widen(
    template: Template, members: Sequence[int], places: Sequence[Place], reach: int, share: float = AGREEMENT
) -> tuple[Template, list[int]]:
    """The template with the slots that `share` of the members fill alike, within `reach` tokens of the
    target, and the members that fit it. It never ends in punctuation."""
    needed = max(share * len(members), min(FEWEST_MEMBERS, len(members)))
    sides: tuple[Literal["before", "after"], ...] = ("before", "after")
    kept = list(members)
    for side in sides:
        wider, fitting = template, kept
        while True:
            beyond = {member: _beyond(wider, places[member], side, reach) for member in fitting}
            if not (slot := _shared([word for word in beyond.values() if word], needed)):
                break
            slots = (*getattr(wider, side), slot)
            wider = wider._replace(before=slots) if side == "before" else wider._replace(after=slots)
            fitting = [member for member in fitting if slot.fits(beyond[member])]
            if slot != SIGN:
                template, kept = wider, fitting
    return template.of(places[member] for member in kept), kept


def _beyond(template: Template, place: Place, side: str, reach: int) -> Word | None:
    start, stop = template.spans(place)[0]
    position = start - 1 if side == "before" else stop
    return place.word(position) if place.start - reach <= position < place.stop + reach else None


def _shared(neighbours: Sequence[Word], needed: float) -> Slot | None:
    if sum(map(SIGN.fits, neighbours)) >= needed:
        return SIGN
    words = [word for word in neighbours if not word.is_sign]
    uses = Counter(word.text for word in words)
    repeated = [text for text in ranked(uses.elements()) if uses[text] > 1][:MOST_CHOICES]
    for count in range(1, len(repeated) + 1):
        if sum(uses[text] for text in repeated[:count]) >= needed:
            return Slot(tuple(repeated[:count]))
    for tags in (Counter(word.tag for word in words), Counter(word.pos for word in words)):
        for tag, count in tags.items():
            if count >= needed:
                return Slot(tag=tag)
    return None
