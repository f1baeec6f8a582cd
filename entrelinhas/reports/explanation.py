"""Puts an essay's measurements into plain words. It says nothing that was not measured."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from entrelinhas.analysis.essays.checks.findings import CAPS
from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.queries.rows import Rows

WORDING = Path(__file__).with_name("wording")
LANGUAGES = ("pt", "en")
LONGEST_EXCERPT = 160
OVERUSED = 3

Line = tuple[str, str | None]


def explain(score: Any, language: str) -> Rows:
    explanation = _Explanation(
        score, tomllib.loads((WORDING / f"{language}.toml").read_text(encoding="utf-8"))
    )
    sections = {
        "grade": explanation.grade,
        "rules": explanation.rules,
        "paragraphs": explanation.paragraphs,
        "fluency": explanation.fluency,
        "copied": explanation.copied,
        "connectives": explanation.connectives,
        "proposal": explanation.proposal,
    }
    titles = explanation.words["sections"]
    shown = list(sections) if score.evidence["words"] else ["grade", "rules"]
    return Rows(
        ["section", "finding", "passage"],
        [(titles[name], *line) for name in shown for line in sections[name]()],
    )


class _Explanation:
    def __init__(self, score: Any, words: dict[str, Any]) -> None:
        self._score, self._evidence, self.words = score, score.evidence, words

    def grade(self) -> Iterator[Line]:
        score, words = self._score, self.words["grade"]
        values = score._asdict()
        if score.grader:
            yield words["from_file" if score.grader == "file" else "human"].format(**values), None
        yield words["annulled" if score.annulled else "estimate"].format(**values), None
        if not score.annulled:
            yield from ((words[name].format(**values), None) for name in COMPETENCES)
            yield words["zero"].format(**values), None
            yield words["calibrated" if score.is_calibrated else "uncalibrated"], None

    def rules(self) -> Iterator[Line]:
        words = self.words["rules"]
        for finding in self._score.findings:
            effect = self.words["effects"][finding["effect"]].format(cap=CAPS.get(finding["rule"]))
            sentence = f"{words[finding['rule']].format(finding['measure'])} {effect}"
            yield sentence, " | ".join(map(self._excerpt, finding["spans"][:2])) or None
        if not self._score.findings:
            yield words["none"], None

    def paragraphs(self) -> Iterator[Line]:
        words = self.words["paragraphs"]
        for number, each in enumerate(self._evidence["paragraphs"], 1):
            name = words[each["part"] or "plain"].format(number)
            relevance = (
                words["padding"]
                if each["relevance"] is None
                else words["relevance"].format(each["relevance"])
            )
            yield f"{name}: {relevance}", self._excerpt(each["span"])
        if not self._evidence["paragraphs"][0]["part"]:
            yield words["too_few"], None

    def fluency(self) -> Iterator[Line]:
        words = self.words["fluency"]
        if self._score.perplexity:
            yield words["overall"].format(self._score.perplexity), None
        for each in self._evidence["least_fluent"]:
            yield words["sentence"].format(each["perplexity"]), self._excerpt(each["span"])

    def copied(self) -> Iterator[Line]:
        words, spans = self.words["copied"], self._evidence["copied"]
        yield from ((words["passage"], self._excerpt(span)) for span in spans)
        if not spans:
            yield words["none"], None

    def connectives(self) -> Iterator[Line]:
        words, found = self.words["connectives"], self._evidence["connectives"]
        for relation, name in self.words["relations"].items():
            if used := [each for each in found if each["relation"] == relation]:
                yield words["used"].format(name), _counted(used)
        if repeated := [each for each in found if each["uses"] >= OVERUSED]:
            yield words["repeated"], _counted(repeated)
        if not found:
            yield words["none"], None

    def proposal(self) -> Iterator[Line]:
        words, found = self.words["proposal"], self._evidence["proposal"]
        for element, name in self.words["elements"].items():
            span = found.get(element)
            yield words["found" if span else "missing"].format(name), span and self._excerpt(span)
        yield words["caveat"], None

    def _excerpt(self, span: Sequence[int]) -> str:
        """A long passage is shown by its two ends."""
        text = " ".join(self._score.text[span[0] : span[1]].split())
        if len(text) <= LONGEST_EXCERPT:
            return text
        half = LONGEST_EXCERPT // 2
        return f"{text[:half].rpartition(' ')[0]} […] {text[-half:].partition(' ')[2]}"


def _counted(connectives: list[dict[str, Any]]) -> str:
    return ", ".join(
        each["phrase"] + (f" ({each['uses']}×)" if each["uses"] > 1 else "") for each in connectives
    )
