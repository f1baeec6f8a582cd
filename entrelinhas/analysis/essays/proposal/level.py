"""What the best proposal comes to."""

from entrelinhas.analysis.essays.essay import STEP, TOP_LEVEL
from entrelinhas.analysis.essays.proposal.proposals import ELEMENTS, Proposal
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.verdict import Verdict, joined, limit, quote
from entrelinhas.translation import Message

CONDITIONAL = 80
NAMES = {
    "agent": Message("agent ({words})"),
    "action": Message("action ({words})"),
    "means": Message("means ({words})"),
    "effect": Message("effect ({words})"),
    "detail": Message("detail ({words})"),
}
MISSING = {
    "action": Message("Say what exactly should be done: a concrete action, such as a law or a campaign."),
    "agent": Message("Name who should act: a ministry, the schools, the media."),
    "means": Message("Say how the action would be carried out, with “por meio de…”."),
    "effect": Message("Say what the action is for, with “a fim de…”."),
    "detail": Message("Add a detail to one element: an example of the action, or what the agent's role is."),
}


def judge_proposal(draft: Draft, proposal: Proposal | None) -> Verdict:
    if proposal is None:
        why = Message("No proposal of intervention was found, and an essay without one gets zero here.")
        step = Message("End with a proposal that says who should do what, by what means and to what end.")
        return Verdict({"elements": 0}, why, step, 0)
    found, ceiling, fault = proposal.elements, TOP_LEVEL, None
    step = next(
        (advice for name, advice in MISSING.items() if name not in found),
        Message("Keep the five elements, and tie the proposal to the causes that you discussed."),
    )
    if proposal.null:
        words = quote(draft, min(proposal.null.values()))
        fault = Message("{words} is too vague to count as an element.", words=words)
        if "agent" not in found and "action" not in found:
            ceiling = STEP * proposal.worth
    if proposal.is_conditional and ceiling > CONDITIONAL:
        ceiling, words = CONDITIONAL, quote(draft, proposal.sentence)
        fault = Message("It is worded as a condition: {words}.", words=words)
        step = Message("State the proposal as something that must be done, with “deve”, and not with “se”.")
    doubt = Message("An element may have been missed, so the level also weighs the learned estimate.")
    why = joined(
        _elements(draft, proposal), fault, limit(ceiling) or (doubt if len(found) < len(ELEMENTS) else None)
    )
    return Verdict({"elements": proposal.worth}, why, step, ceiling)


def _elements(draft: Draft, proposal: Proposal) -> Message:
    named = [NAMES[name].filled(words=quote(draft, span, 7)) for name, span in proposal.elements.items()]
    if not named:
        return Message("The proposal has no valid element.")
    elements = named[0]
    for each in named[1:]:
        elements = Message("{first}, {second}", first=elements, second=each)
    if len(named) == len(ELEMENTS):
        return Message("The proposal has all five elements: {elements}.", elements=elements)
    return Message(
        "In the most complete proposal, {count} of the five elements could be identified: {elements}.",
        count=len(named),
        elements=elements,
    )
