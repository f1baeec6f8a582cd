"""Completes each competence's reason with what the rules did to its level."""

from collections.abc import Sequence

from entrelinhas.analysis.essays.checks.findings import ANNUL, CAP, CAPPED, CAPS, Finding
from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.verdict import Reason, Verdict, joined, limit, quote
from entrelinhas.translation import Message

CAUSES = {
    "word_salad": (
        Message("Much of the text does not read as connected sentences, as in {words}."),
        Message("Rewrite it in short, complete sentences, each with one idea about the theme."),
    ),
    "copied": (
        Message("Much of the text is copied from the prompt, as in {words}."),
        Message("Replace the copied passages with your own words and references."),
    ),
    "human_rights": (
        Message("The proposal goes against human rights: {words}."),
        Message("Propose a measure that respects the life and the dignity of everyone involved."),
    ),
}


def reasons_of(
    draft: Draft, verdicts: Sequence[Verdict], findings: Sequence[Finding], is_tuned: bool
) -> list[Reason]:
    if any(finding.effect == ANNUL for finding in findings):
        why = Message("The essay is annulled, so every competence gets zero.")
        step = Message("See why it was annulled, and write a full argumentative essay on the theme.")
        return [Reason(number, why, step) for number in range(1, len(COMPETENCES) + 1)]
    source = Message(
        "Within the grid's ceilings, the level is that of the grader trained on the school's grades."
    )
    reasons = [
        Reason(number, joined(verdict.why, source if is_tuned else None), verdict.next_step)
        for number, verdict in enumerate(verdicts, 1)
    ]
    caps = [each for each in findings if each.effect == CAP and each.rule in CAUSES]
    # The lowest cap comes last, and is the one that is told.
    for finding in sorted(caps, key=lambda each: -CAPS[each.rule]):
        (cause, step), number = CAUSES[finding.rule], CAPPED[finding.rule]
        words = quote(draft, finding.spans[0] if finding.spans else draft.sentences[0].span, 30)
        reasons[number - 1] = Reason(
            number, joined(cause.filled(words=words), limit(CAPS[finding.rule])), step
        )
    return reasons
