"""Finds the stretches of an answer sheet that are not the student's. In doubt, a stretch is kept."""

import re
from itertools import pairwise

from entrelinhas.ingest.essays.answer_sheet.heading import opens_the_essay
from entrelinhas.ingest.essays.answer_sheet.labels import find_values
from entrelinhas.ingest.essays.answer_sheet.printed import (
    BULLET,
    ENDS_IN_A_SOURCE,
    SHEET_WORDS,
    Kind,
    is_prose,
    kind_of,
)
from entrelinhas.ingest.formats.documents import BORDER

SHORTEST_ESSAY = 40  # words
LONGEST_RULE = 45  # words
OPENERS = (Kind.MOTIVATING, Kind.PROPOSAL)
CLOSERS = (*OPENERS, Kind.INSTRUCTION, Kind.DRAFT, Kind.ANSWER)
POINTS_UP = re.compile(r"(?i)\b(?:textos?|trechos?|fragmentos?)(?: \w+){,2} (?:acima|anterior)")
POINTS_DOWN = re.compile(r"(?i)\bleia\b.*\b(?:texto|trecho|fragmento|colet[âa]nea)")


class Sections:
    def __init__(self, lines: list[str]) -> None:
        self._lines, self._kinds = lines, [*map(kind_of, lines)]
        self._is_label = [bool(find_values(line)) and not opens_the_essay(line) for line in lines]
        self.printed: set[int] = set()
        """The places of the lines that are the sheet's."""
        self.unended: str | None = None
        """The opening of a stretch whose end cannot be told."""
        self._find_rules()
        for at in reversed(range(len(lines))):
            if self._kinds[at] is Kind.MOTIVATING:
                self._find_motivating_text(at)
        self._find_preamble()
        self._find_draft_and_grid()
        self._find_edges()

    def essay(self) -> list[int]:
        """The places of the prose that is left."""
        return [at for at in range(len(self._lines)) if self._is_own(at) and opens_the_essay(self._lines[at])]

    def _is_own(self, at: int) -> bool:
        return at not in self.printed and self._kinds[at] is None and not self._is_label[at]

    def _words(self, start: int, end: int | None = None) -> int:
        places = range(start, len(self._lines) if end is None else end)
        return sum(len(self._lines[at].split()) for at in places if self._is_own(at))

    def _ends_in_a_source(self, at: int) -> bool:
        return self._kinds[at] is Kind.SOURCE or bool(ENDS_IN_A_SOURCE.search(self._lines[at][-300:]))

    def _find_rules(self) -> None:
        """The items under "Instruções" are instructions, however they are worded."""
        is_listing = False
        for at, line in enumerate(self._lines):
            if not line.strip():
                continue
            is_item = (
                re.match(rf"{BULLET}(?<![\d])(?<!\d )", line)
                or SHEET_WORDS.search(line)
                or line.endswith(";")
            )
            if is_listing and not self._kinds[at] and is_item and len(line.split()) <= LONGEST_RULE:
                is_ruled = re.match(BULLET, line) or re.search(
                    r"(?i)linhas|caneta|;$|^.{,30}(?:texto|reda[çc][ãa]o).{,20} (?:dever?|ser[áã])", line
                )
                if is_ruled:
                    self._kinds[at] = Kind.INSTRUCTION
            is_listing = self._kinds[at] in (Kind.PROPOSAL, Kind.INSTRUCTION)

    def _find_motivating_text(self, start: int) -> None:
        lines, count = self._lines, len(self._lines)
        self.printed.add(start)
        closer = next((at for at in range(start + 1, count) if self._kinds[at] in CLOSERS), count)
        inside = range(start + 1, closer)
        prose = next((at for at in range(start, closer) if is_prose(lines[at])), closer)
        sourced = [at + 1 for at in range(start, closer) if self._ends_in_a_source(at)]
        before_more = [at for at in sourced if self._words(at, closer) >= SHORTEST_ESSAY]
        ends = before_more[-1:] or sourced[:1]
        ends += [
            at for at in inside if at > prose and (lines[at] == BORDER or "nome" in find_values(lines[at]))
        ]
        ends += self._widest_gap(prose, closer)
        if before_more:
            end = before_more[-1]
        elif self._is_closed(start, closer) or self._is_essay_above(start):
            end = closer
        elif ends and (self._outweighs(start, min(ends)) or self._ends_in_a_source(min(ends) - 1)):
            end = min(ends)
        else:
            end = start + 1
            # A student may head an essay "Texto 1". A sheet has more of its own.
            is_alone = not any(kind in CLOSERS for at, kind in enumerate(self._kinds) if at != start)
            is_heading = is_alone and re.fullmatch(r"(?i)texto \d\W*", lines[start])
            self.unended = lines[start] if start < prose < closer and not is_heading else self.unended
        self.printed.update(range(start, end))

    def _widest_gap(self, start: int, end: int) -> list[int]:
        """Blank lines end a text if the paragraphs around them are set closer."""
        filled = [at for at in range(start, end) if self._lines[at]]
        gaps = sorted((after - before, after) for before, after in pairwise(filled))
        return [gaps[-1][1]] if len(gaps) > 2 and gaps[-1][0] > gaps[-2][0] + 1 else []

    def _is_closed(self, start: int, closer: int) -> bool:
        """The essay may lie between a motivating text and what the sheet prints at its foot."""
        if closer == len(self._lines):
            return False
        # With nothing after it the sheet seems unwritten, and so is refused: nothing is lost in silence.
        is_sure = self._kinds[closer] in OPENERS or not self._words(closer)
        return (is_sure and not self.unended) or self._outweighs(start, closer)

    def _outweighs(self, start: int, end: int) -> bool:
        """Whether enough follows a stretch for the essay to be there, and not in it."""
        inside = self._words(start, end)
        return self._words(end) >= (inside if self.unended else min(inside, SHORTEST_ESSAY))

    def _is_essay_above(self, start: int) -> bool:
        first = self._kinds.index(Kind.MOTIVATING)
        return self._words(0, first) >= max(2 * SHORTEST_ESSAY, self._words(start))

    def _find_preamble(self) -> None:
        """What lies between a proposal's start and its last instruction, or above one that points up."""
        lines, kinds = self._lines, self._kinds
        places = range(len(lines))
        reads = [at for at in places if kinds[at] is Kind.INSTRUCTION and POINTS_DOWN.search(lines[at])]
        closers = [at for at in places if kinds[at] in CLOSERS]
        closers += [at + 1 for at in places if reads and at > reads[0] and self._ends_in_a_source(at)][:1]
        closers += [at for at in places if "nome" in find_values(lines[at])][:1]
        end = max((at for at in closers if self._words(at) >= SHORTEST_ESSAY), default=0)
        has_source = any(self._ends_in_a_source(at) for at in range(end) if at not in self.printed)
        points_up = any(kinds[at] in CLOSERS and POINTS_UP.search(lines[at]) for at in places[: end + 1])
        opened = (at for at in range(end) if kinds[at] in OPENERS or at in reads)
        start = 0 if has_source or (points_up and Kind.MOTIVATING not in kinds) else next(opened, end)
        prose = [at for at in range(start, end) if self._is_own(at) and opens_the_essay(lines[at])]
        if Kind.DRAFT in kinds[start:end]:
            prose = [at for at in prose if at < kinds.index(Kind.DRAFT)]
        if prose and (has_source or points_up or self._words(prose[0], prose[-1] + 1) <= self._words(end)):
            self.printed.update(at for at in range(prose[0], prose[-1] + 1) if not find_values(lines[at]))
        elif prose:
            self.unended = lines[start]

    def _find_draft_and_grid(self) -> None:
        """A draft is left out if its fair copy is there too."""
        count = len(self._lines)
        for start, kind in enumerate(self._kinds):
            if kind in (Kind.DRAFT, Kind.GRADER):
                end = next((at for at in range(start, count) if self._kinds[at] is Kind.ANSWER), count)
                others = self._words(0, start) + self._words(end)
                if others >= max(SHORTEST_ESSAY, self._words(start, end) // 2):
                    self.printed.update(range(start, end))

    def _find_edges(self) -> None:
        """Amid the essay, only a line that the sheet has above it too is the sheet's."""
        essay = self.essay()
        first, last = (essay[0], essay[-1]) if essay else (len(self._lines), 0)
        above = {self._lines[at] for at in range(first)}
        for at, (line, kind) in enumerate(zip(self._lines, self._kinds, strict=True)):
            is_reference = kind is Kind.SOURCE and at > first
            if first < at < last:
                is_printed = line in above and bool(kind or find_values(line))
            else:
                is_printed = kind is not None and not is_reference
            self.printed.update([at] * is_printed)
