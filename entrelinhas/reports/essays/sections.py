"""Puts an essay's measurements into plain words. It says nothing that was not measured."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.checks.findings import CAP, CAPPED, CAPS, TANGENT
from entrelinhas.analysis.essays.evidence import Connective
from entrelinhas.analysis.essays.text.spans import find_sentences
from entrelinhas.queries.essays.graded import GradedEssay, Score, StoredReason
from entrelinhas.reports.essays import wording
from entrelinhas.reports.essays.corrections import EMPHASIS, NOT_CORRECTED, corrections
from entrelinhas.reports.grading.verdicts import ruling
from entrelinhas.translation import Message

LONGEST_EXCERPT = 160
OVERUSED = 3
OVERRULED = Message("The teacher's grade stands over this.")


class Line(NamedTuple):
    finding: str
    passage: str | None


class Section(NamedTuple):
    title: str
    lines: list[Line]


Findings = Iterator[tuple[Message, str | None]]


def sections(
    essay: GradedEssay, score: Score, language: str, wanted: Container[str] = wording.SECTIONS
) -> dict[str, Section]:
    """Those that have something to say, under keys that are the same in every language."""
    text = essay.text
    found = {
        "grade": _grade(score),
        "ruling": _ruling(score),
        "reasons": _reasons(essay.reasons, language, bool(score.annulled)),
        "rules": _rules(text, score),
    }
    if score.evidence["words"]:
        found |= {
            "errors": _errors(essay, language),
            "theme": _theme(text, score),
            "proposal": _proposal(text, score),
            "paragraphs": _paragraphs(text, score),
            "copied": _copied(text, score),
            "connectives": _connectives(score),
        }
    found["measures"] = _measures(score)
    return {
        key: Section(wording.SECTIONS[key].translated(language), lines)
        for key, findings in found.items()
        if key in wanted
        if (lines := [Line(finding.translated(language), passage) for finding, passage in findings])
    }


def _grade(score: Score) -> Findings:
    if score.grader == "file":
        given = Message("Final grade: {total}, read from the file. It stands over the estimate.")
        yield given.filled(total=score.final_total), None
    elif score.grader:
        given = Message("Final grade: {total}, given by {grader}. It stands over the estimate.")
        yield given.filled(total=score.final_total, grader=score.grader), None
    if score.grader and None not in score.final_marks:
        marks = ", ".join(map(str, score.final_marks))
        yield Message("In Competences I to V, the final grade has {marks}.", marks=marks), None
    if score.annulled and score.grader:
        yield Message("The model had estimated 0, because of the rule below."), None
    elif score.annulled:
        yield Message("Estimate: 0, because of the rule below. A teacher should confirm it."), None
    else:
        yield from _estimate(score)


def _ruling(score: Score) -> Findings:
    if score.verdict:
        yield ruling(score.verdict), None


def _estimate(score: Score) -> Findings:
    estimate = Message("Estimate: {total} of 1000. In about 8 cases of 10, a grader gives {low} to {high}.")
    yield estimate.filled(total=score.total, low=score.total_low, high=score.total_high), None
    for competence, line in wording.COMPETENCES.items():
        yield line.filled(mark=getattr(score, competence)), None
    if score.is_calibrated:
        yield Message("The estimate is calibrated to your own graders."), None
    else:
        yield (
            Message("The estimate is not calibrated, so your graders may be stricter or more lenient."),
            None,
        )


def _reasons(reasons: Sequence[StoredReason], language: str, is_annulled: bool) -> Findings:
    for each in reasons:
        why, step = (EMPHASIS.sub(r"“\1”", part) for part in each.worded(language))
        if is_annulled:
            # All five are the same.
            yield Message("{why} Next step: {step}", why=why, step=step), None
            return
        level = wording.COMPETENCES[f"c{each.competence}"].filled(mark=each.level)
        yield Message("{level}. {why} Next step: {step}", level=level, why=why, step=step), None


def _effect(rule: str, effect: str, score: Score) -> Message:
    if rule == "missing_part" and score.evidence["ceilings"][2] == TANGENT:
        return Message("This caps Competences II, III and V at 40. A teacher should look.")
    if effect == CAP:
        return wording.EFFECTS[effect].filled(competence=wording.NUMERALS[CAPPED[rule] - 1], cap=CAPS[rule])
    return wording.EXAM_WOULD_ANNUL if rule in wording.ANNULLED_IN_THE_EXAM else wording.EFFECTS[effect]


def _rules(text: str, score: Score) -> Findings:
    for each in score.findings:
        finding = wording.RULES[each["rule"]].filled(measure=each["measure"])
        effect = OVERRULED if score.grader else _effect(each["rule"], each["effect"], score)
        passages = " | ".join(_excerpt(text, span) for span in each["spans"][:2])
        yield Message("{finding} {effect}", finding=finding, effect=effect), passages or None
    if not score.findings:
        yield Message("No rule found anything."), None


def _errors(essay: GradedEssay, language: str) -> Findings:
    for each in corrections(essay.text, essay.marks, language):
        line = Message("{number}. {kind}: {change}{explanation}")
        explanation = " — " + EMPHASIS.sub(r"“\1”", each.explanation) if each.explanation else ""
        yield (
            line.filled(number=each.number, kind=each.name, change=each.change, explanation=explanation),
            each.context,
        )
    if note := note_on_errors(essay):
        yield note, None


def note_on_errors(essay: GradedEssay) -> Message | None:
    """Why a graded essay may have more errors than it shows."""
    if essay.score is None or not essay.score.evidence["words"]:
        return None
    if essay.score.corrected_words is None:
        return NOT_CORRECTED
    return None if essay.marks else Message("No error was marked. The corrector misses some.")


def _paragraphs(text: str, score: Score) -> Findings:
    paragraphs = score.evidence["paragraphs"]
    for number, each in enumerate(paragraphs, 1):
        name = wording.PARAGRAPHS[each["part"] or None].filled(number=number)
        if each["relevance"] is None:
            line = Message("{paragraph}: all copied or repeated", paragraph=name)
        else:
            line = Message("{paragraph}: relevance {share:.0%}", paragraph=name, share=each["relevance"])
        yield line, _excerpt(text, each["span"])
    if not paragraphs[0]["part"]:
        line = Message(
            "With fewer than three paragraphs, introduction, development and conclusion were not told apart."
        )
        yield line, None


def _theme(text: str, score: Score) -> Findings:
    for each in score.evidence.get("theme_parts", ()):
        if span := each["span"]:
            (sentence, *_) = (one for one in find_sentences(text) if span[0] < one.end)
            yield Message("“{part}”: first named here", part=each["words"]), _excerpt(text, sentence)
        else:
            yield Message("“{part}”: never named", part=each["words"]), None


def _measures(score: Score) -> Findings:
    if score.perplexity:
        overall = Message("Perplexity {perplexity:.1f}. Lower is more fluent, and most essays have 2 to 5.")
        yield overall.filled(perplexity=score.perplexity), None
    zero = Message("Probability of zero in Competence II: {probability:.0%}.")
    yield zero.filled(probability=score.c2_zero_probability), None
    if "stock" in score.evidence:
        yield Message("Stock wording: {share:.0%} of its phrases.", share=score.evidence["stock"]), None
    yield Message("Estimated by model {model_id}.", model_id=score.model_id), None


def _copied(text: str, score: Score) -> Findings:
    for span in score.evidence["copied"]:
        yield Message("Also in the prompt's texts."), _excerpt(text, span)
    if not score.evidence["copied"]:
        yield Message("No passage from the prompt's texts was found."), None


def _connectives(score: Score) -> Findings:
    found = score.evidence["connectives"]
    for relation, name in wording.RELATIONS.items():
        if used := [each for each in found if each["relation"] == relation]:
            yield Message("Of {relation}", relation=name), _counted(used)
    if repeated := [each for each in found if each["uses"] >= OVERUSED]:
        yield Message("Used three times or more"), _counted(repeated)
    if not found:
        yield Message("No connective was found."), None


def _proposal(text: str, score: Score) -> Findings:
    for element, name in wording.ELEMENTS.items():
        if span := score.evidence["proposal"].get(element):
            yield Message("{element}: found", element=name), _excerpt(text, span)
        else:
            yield Message("{element}: not found", element=name), None
    yield Message("An element that is worded in an unusual way can be missed."), None


def _excerpt(text: str, span: Sequence[int]) -> str:
    """A long passage is shown by its two ends."""
    text = " ".join(text[span[0] : span[1]].split())
    if len(text) <= LONGEST_EXCERPT:
        return text
    half = LONGEST_EXCERPT // 2
    return f"{text[:half].rpartition(' ')[0]} […] {text[-half:].partition(' ')[2]}"


def _counted(connectives: list[Connective]) -> str:
    return ", ".join(
        each["phrase"] + (f" ({each['uses']}×)" if each["uses"] > 1 else "") for each in connectives
    )
