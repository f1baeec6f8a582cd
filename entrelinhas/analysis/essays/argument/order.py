"""Finds a paragraph whose own operator says that it stands in the wrong place."""

from entrelinhas.analysis.essays.cohesion.devices import OPENING_WORDS, Device
from entrelinhas.analysis.essays.proposal.proposals import Proposal
from entrelinhas.analysis.essays.text.draft import Draft

CONTINUING, CLOSING = ("addition", "conclusion", "consequence"), ("conclusion", "consequence")
FIRST = ("em primeiro lugar", "primeiramente", "em primeira análise", "inicialmente", "de início")
# A shorter paragraph after the conclusion is an afterthought, and a thinner proposal may be an argument.
ARGUMENT_WORDS, FULL_PROPOSAL = 35, 3


def find_misplaced(draft: Draft, devices: list[Device], proposal: Proposal | None) -> Device | None:
    blocks = draft.blocks
    near_the_start = {each.sentence: each for each in reversed(devices) if each.place <= OPENING_WORDS}
    openers = [near_the_start.get(block[0]) for block in blocks]
    for at, opener in enumerate(openers):
        if opener is None or opener.place:
            continue
        if at == 0 and opener.relation in CONTINUING:
            return opener
        if opener.phrase in FIRST and any(each and each.relation == "addition" for each in openers[1:at]):
            return opener
        if opener.relation == "conclusion" and _holds(draft, blocks[at], proposal):
            later = zip(blocks[at + 1 :], openers[at + 1 :], strict=True)
            if any(_argues(draft, *each) for each in later):
                return opener
    return None


def _holds(draft: Draft, block: list[int], proposal: Proposal | None) -> bool:
    if proposal is None or len(proposal.elements) < FULL_PROPOSAL:
        return False
    return any(draft.sentences[at].span == proposal.sentence for at in block)


def _argues(draft: Draft, block: list[int], opener: Device | None) -> bool:
    is_long = sum(len(draft.sentence_words[at]) for at in block) >= ARGUMENT_WORDS
    return is_long and not (opener and opener.relation in CLOSING)
