"""Finds direct speech, under dashes or between quotation marks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from entrelinhas.analysis.narrative.lexicon import ALSO_SAYING, SAYING
from entrelinhas.analysis.narrative.marks import (
    DASHES,
    QUOTES,
    STOPS,
    closing_quote,
    has_words,
    is_dash,
    is_mark,
    next_mark,
    opens_quote,
)
from entrelinhas.analysis.narrative.reporting import clause_end, next_break, starts_clause, voice_of
from entrelinhas.analysis.narrative.text import Text

FEWEST_PARAGRAPHS = 50


@dataclass
class Speech:
    """One speaker's turn."""

    spans: list[range] = field(default_factory=list)
    clauses: list[range] = field(default_factory=list)
    """The narrator's, among the spans or just after them."""
    is_open: bool = False
    """Its quotation marks are not closed in its paragraph."""
    is_continued: bool = False
    """It goes on with a quotation that the paragraph before left open."""


def find_speeches(text: Text) -> list[Speech]:
    found: list[Speech] = []
    was_open = False
    for paragraph in _paragraphs(text):
        own = [each for each in _in_paragraph(text, paragraph) if each.spans]
        if own and own[0].spans[0].start == paragraph.start and is_mark(text[paragraph.start], QUOTES):
            own[0].is_continued = was_open
        was_open = bool(own) and own[-1].is_open
        found += own
    return found


def _paragraphs(text: Text) -> list[range]:
    """Joins to a speech the lines that an edition cut from it, as one with a line for each sentence does."""
    count = len(text.paragraphs)
    is_chopped = count >= FEWEST_PARAGRAPHS and len(text.sentence_starts) < 1.25 * count
    joined: list[range] = []
    for line in text.paragraphs:
        follows = bool(joined) and joined[-1].stop == line.start and is_dash(text[joined[-1].start])
        start = line.start + is_dash(text[line.start])
        is_clause = follows and text[start].form.islower() and starts_clause(text, start, text[start - 1])
        if is_clause or (follows and is_chopped and start == line.start and voice_of(text, line) > 0):
            joined[-1] = range(joined[-1].start, line.stop)
        else:
            joined.append(line)
    return joined


def _in_paragraph(text: Text, paragraph: range) -> Iterator[Speech]:
    done, has_spoken = paragraph.start, False
    while (at := next_mark(text, range(done, paragraph.stop), DASHES + QUOTES)) < paragraph.stop:
        rest, told = range(at, paragraph.stop), range(paragraph.start, at)
        if is_mark(text[at], QUOTES):
            speech, done = _quoted(text, rest, told)
        elif done == paragraph.start < at and _is_undashed(text, told):
            speech, done = _turn(text, paragraph, is_sure=True)
        elif not _opens_with_dash(text, rest, told, has_spoken):
            speech, done = Speech(), at + 1
        elif is_mark(text[at + 1], QUOTES) and not starts_clause(text, at + 2, text[at]):
            speech, done = _quoted(text, rest[1:], told)
        else:
            speech, done = _turn(text, rest, is_sure=not has_words(text, told))
        has_spoken = has_spoken or bool(speech.spans)
        yield speech


def _is_undashed(text: Text, told: range) -> bool:
    """Some speeches have lost their first dash, and keep that of the reporting clause."""
    verb = text[told.stop + 1]
    is_reported = verb.lemma in SAYING and verb.is_past and verb.form.islower() and is_dash(text[told.stop])
    return is_reported and has_words(text, told) and voice_of(text, told) >= 0


def _opens_with_dash(text: Text, rest: range, told: range, has_spoken: bool) -> bool:
    """In mid-paragraph a dash may as well set off an aside."""
    first = next((text[at] for at in rest[:6] if text[at].is_word), None)
    if first is None or not (is_dash(text[rest.start]) or text[rest.start].is_word):
        return False
    if not has_words(text, told):
        return True
    before, sentence = text[rest.start - 1], next(text.sentences(rest))
    is_spoken = voice_of(text, sentence) > 0
    if before.form == ":":
        return has_spoken or _announces(text, told[-12:]) or (is_spoken and first.is_capitalised)
    is_apart = is_mark(before, STOPS) and first.is_capitalised
    return is_apart and (is_spoken or has_spoken or next_break(text, sentence) is not None)


def _quoted(text: Text, rest: range, told: range) -> tuple[Speech, int]:
    """Returns a quotation's speech, which may be empty, and where to read on."""
    if has_words(text, told) and not opens_quote(text, rest.start):
        return Speech(), rest.start + 1
    closing = closing_quote(text, rest)
    inside = rest if closing is None else range(rest.start, closing + 1)
    after = next((at for at in range(inside.stop, rest.stop)[:3] if text[at].is_word), rest.stop)
    is_reported = after < rest.stop and starts_clause(text, after, text[rest.start])
    is_reported = is_reported and (text[after].lemma in ALSO_SAYING or not text[inside.stop - 2].is_word)
    if not is_reported and not _is_uttered(text, inside, told):
        return Speech(), rest.start + 1 if closing is None else inside.stop
    speech, _ = _turn(text, inside, is_sure=True, is_quoted=True)
    speech.is_open = closing is None
    if not is_reported:
        return speech, inside.stop
    stop = clause_end(text, range(after, rest.stop), is_dashed=False, is_quoted=True)
    speech.clauses.append(range(after, stop))
    resumed = range(stop + is_dash(text[stop]), rest.stop)
    if resumed and opens_quote(text, resumed.start):
        closing = closing_quote(text, resumed)
        speech.is_open, stop = closing is None, rest.stop if closing is None else closing + 1
        speech.spans.append(range(resumed.start, stop))
    return speech, stop


def _is_uttered(text: Text, quotation: range, told: range) -> bool:
    """Quotation marks also enclose titles and single words, which nobody says."""
    words, before = text.words[quotation.start : quotation.stop], text[quotation.start - 1]
    is_apart = not has_words(text, told) or is_mark(before, STOPS + DASHES + ":")
    is_whole = len(words) > 2 and is_mark(words[-2], STOPS)
    is_announced = _announces(text, told[-4:])
    if any(each.is_finite or each.form in ("!", "?") for each in words):
        return is_apart or is_whole or is_announced or (before.form == "," and len(words) > 4)
    return is_apart and (is_whole or is_announced)


def _announces(text: Text, told: range) -> bool:
    return any(text[at].lemma in ALSO_SAYING for at in told)


def _turn(text: Text, rest: range, is_sure: bool, is_quoted: bool = False) -> tuple[Speech, int]:
    """Reads a speech up to where the narrator takes over. Unless `is_sure`, that may come with no mark."""
    speech, at = Speech(), rest.start
    while at < rest.stop:
        mark, clause = next_break(text, range(at, rest.stop)) or (rest.stop, rest.stop)
        stop = mark if is_quoted else _fading(text, range(at, mark), is_sure)
        if has_words(text, range(at, stop)):
            speech.spans.append(range(at, stop))
        if stop < mark or mark == rest.stop:
            return speech, stop
        is_dashed = next_mark(text, range(mark, clause), DASHES) < clause
        if not is_quoted and mark < clause and is_mark(text[clause - 1], QUOTES):
            at = min(next_mark(text, range(clause, rest.stop), '"”»') + 1, rest.stop)
        else:
            at = clause_end(text, range(clause, rest.stop), is_dashed)
        speech.clauses.append(range(clause, at))
        is_sure = is_dash(text[at]) or is_dash(text[at + 1])
        told = range(at, next_mark(text, range(at, rest.stop), DASHES))
        if (
            not (is_sure or is_quoted)
            and told
            and _narrator_goes_on(text, told, is_dashed and told.stop < rest.stop)
        ):
            at, is_sure = told.stop, True
    return speech, rest.stop


def _narrator_goes_on(text: Text, after_clause: range, is_between_dashes: bool) -> bool:
    if text.sentence(after_clause.start).start < after_clause.start:
        return False
    first = voice_of(text, next(text.sentences(after_clause)))
    return (is_between_dashes and first <= 0) or (first < 0 and voice_of(text, after_clause) < 0)


def _fading(text: Text, span: range, is_sure: bool) -> int:
    """Where narration starts with no mark. A sure speech has it only before the dash of another speech."""
    closing = next_mark(text, span[1:], DASHES)
    if not is_sure and closing < span.stop and is_mark(text[closing + 1], ",.;"):
        return closing
    sentences = list(text.sentences(span))
    for number in range(2, len(sentences)):
        if is_dash(text[sentences[number].start]) and voice_of(text, sentences[number - 1]) < 0:
            sentences, is_sure = sentences[:number], False
            break
    # The voice from each sentence to the end, last first. Leaning towards narration breaks ties.
    totals = list(accumulate(min(voice_of(text, each), 3) - 0.1 for each in reversed(sentences[1:])))
    if is_sure or min(totals, default=0) > -0.9:
        return span.stop
    return sentences[-1 - totals.index(min(totals))].start
