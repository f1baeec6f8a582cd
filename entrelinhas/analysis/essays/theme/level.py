"""What an essay's parts and its repertoire come to."""

from entrelinhas.analysis.essays.argument.plan import Plan
from entrelinhas.analysis.essays.essay import TOP_LEVEL
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.theme.repertoire import Reference, names
from entrelinhas.analysis.essays.verdict import THE_REST, Verdict, joined, limit, listed, quote
from entrelinhas.translation import Message

NO_CONCLUSION, NO_REPERTOIRE, IDLE_REPERTOIRE = 80, 120, 160
CONCLUDED, EMBRYONIC = 0.1, 25


def judge_theme(draft: Draft, plan: Plan, references: list[Reference], proposes: bool) -> Verdict:
    productive = [each for each in references if each.is_tied and each.is_used]
    sizes = [sum(len(draft.sentence_words[at]) for at in block) for block in plan.blocks]
    embryonic = sum(size < EMBRYONIC for size in (sizes[0], sum(sizes[1:-1]), sizes[-1]))
    # A fourth paragraph is a conclusion by its place, and a shuffled one is Competence III's concern.
    concludes = proposes or plan.outline.conclusion >= CONCLUDED or len(plan.blocks) > 3
    signals = {
        "references": min(len(references), 3),
        "productive": min(len(productive), 2),
        "full_parts": -embryonic,
        "conclusion": concludes,
    }
    said, step = _repertoire(draft, references, productive)
    # The lower ceiling needs more than a miss: not even a name or a figure that could be a reference.
    # The names in a conclusion are a proposal's agents.
    argued = [each.span for each in draft.sentences[: plan.blocks[-1][0] or -2]]
    is_bare = not references and not any(names(draft, span) for span in argued)
    ceiling, parts = NO_REPERTOIRE if is_bare else TOP_LEVEL if productive else IDLE_REPERTOIRE, None
    if not concludes:
        ceiling, words = NO_CONCLUSION, quote(draft, draft.sentences[-1].span, 7)
        parts = Message("The text stops at {words}, without a conclusion.", words=words)
        step = Message("Add a last paragraph that returns to the thesis and closes the discussion.")
    elif embryonic:
        parts = Message("The introduction, the argument or the conclusion is very short.")
    return Verdict(signals, joined(said, parts, limit(ceiling) or THE_REST), step, ceiling)


def _repertoire(
    draft: Draft, references: list[Reference], productive: list[Reference]
) -> tuple[Message, Message]:
    if not references:
        return Message("No reference to an author, a work, a law, an event or a study was found."), Message(
            "Support one argument with a reference from a field of knowledge, and say what it shows about "
            "the theme."
        )
    idle = [each for each in references if each not in productive]
    step = Message(
        "After {words}, say in your own words what that reference shows about the theme.",
        words=quote(draft, (idle or references)[0].span),
    )
    if not productive:
        words = listed(draft, [each.span for each in references])
        return Message("The essay cites {words}, but the link to the theme is not clear.", words=words), step
    words = listed(draft, [each.span for each in productive])
    why = Message(
        "The essay brings outside references and links them to the discussion: {words}.", words=words
    )
    return why, step if idle else Message(
        "Keep tying each reference to the theme's own words and to your thesis."
    )
