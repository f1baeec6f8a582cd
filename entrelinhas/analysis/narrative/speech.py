"""Finds direct speech, under dashes or between quotation marks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from entrelinhas.analysis.narrative.lexicon import ALSO_SAYING
from entrelinhas.analysis.narrative.reporting import (
    CLOSING_QUOTES,
    DASHES,
    OPENING_QUOTES,
    PAUSES,
    PLAIN_QUOTES,
    QUOTES,
    STOPS,
    clause_end,
    is_dash,
    is_mark,
    starts_clause,
    voice_of,
)
from entrelinhas.analysis.narrative.text import Text

MARKS = frozenset(DASHES + QUOTES)
BREAKS = frozenset(DASHES + QUOTES + STOPS + PAUSES + ")")
FEWEST_PARAGRAPHS = 50


@dataclass
class Speech:
    """One speaker's turn."""

    spans: list[range] = field(default_factory=list)
    clauses: list[range] = field(default_factory=list)
    """The narrator's, among the spans or just after them."""
    is_continued: bool = False
    """It goes on with a quotation that the paragraph before left open."""
    is_open: bool = False


def find_speeches(text: Text) -> list[Speech]:
    found: list[Speech] = []
    was_open = False
    for paragraph in _paragraphs(text):
        own = [each for each in _in_paragraph(text, paragraph) if each.spans]
        if own and own[0].spans[0].start == paragraph.start and not is_dash(text[paragraph.start]):
            own[0].is_continued = was_open
        was_open = bool(own) and own[-1].is_open
        found += own
    return found


def _paragraphs(text: Text) -> Iterator[range]:
    """Some editions put each sentence on a line. There, a speech takes the next lines while they sound spoken."""
    is_chopped = len(text.paragraphs) >= FEWEST_PARAGRAPHS and len(text.sentence_starts) < 1.25 * len(
        text.paragraphs
    )
    held = range(0)
    for paragraph in text.paragraphs:
        goes_on = is_chopped and held.stop == paragraph.start and is_dash(text[held.start])
        if held and goes_on and not is_dash(text[paragraph.start]) and voice_of(text, paragraph) > 0:
            held = range(held.start, paragraph.stop)
            continue
        if held:
            yield held
        held = paragraph
    if held:
        yield held


def _in_paragraph(text: Text, paragraph: range) -> Iterator[Speech]:
    done, has_spoken = paragraph.start, False
    for at in [at for at in paragraph if text.words[at].form[0] in MARKS]:
        if at < done:
            continue
        rest = range(at, paragraph.stop)
        if text[at].form[0] not in DASHES:
            speech, done = _quoted(text, rest, paragraph)
        elif _opens_with_dash(text, rest, paragraph, has_spoken):
            is_quoted = is_mark(text[at + 1], QUOTES) and not starts_clause(text, at + 2, text[at])
            if is_quoted:
                speech, done = _quoted(text, rest[1:], paragraph)
            else:
                speech, done = _turn(text, rest, is_sure=at == paragraph.start)
        else:
            continue
        has_spoken = has_spoken or bool(speech.spans)
        yield speech


def _opens_with_dash(text: Text, rest: range, paragraph: range, has_spoken: bool) -> bool:
    """In mid-paragraph a dash may as well set off an aside."""
    at = rest.start
    first = next((each for each in text.words[at : min(at + 5, rest.stop)] if each.is_word), None)
    if (
        first is None
        or len(text[at].form.partition(first.form[0])[0].strip(DASHES)) > 0
        or text[at].form[:4] == "----"
    ):
        return False
    if (
        not any(each.is_word for each in text.words[max(paragraph.start, at - 3) : at])
        and at - paragraph.start < 4
    ):
        return True
    before, sentence = text[at - 1], next(text.sentences(rest))
    is_announced = any(each.lemma in ALSO_SAYING for each in text.words[max(paragraph.start, at - 12) : at])
    is_spoken = voice_of(text, sentence) > 0
    if before.form == ":":
        return is_announced or has_spoken or (is_spoken and first.is_capitalised)
    if not is_mark(before, STOPS) or not first.is_capitalised:
        return False
    return is_spoken or has_spoken or _next_clause(text, sentence) is not None


def _quoted(text: Text, rest: range, paragraph: range) -> tuple[Speech, int]:
    """Quotation marks also enclose titles and single words, which nobody says."""
    at = rest.start
    is_first = not any(each.is_word for each in text.words[paragraph.start : at])
    if not is_first and not _opens_quote(text, at):
        return Speech(), at + 1
    closing = _closing_quote(text, rest)
    inside = range(at, rest.stop if closing is None else closing + 1)
    words = text.words[inside.start : inside.stop]
    after = next(
        (each for each in range(inside.stop, min(inside.stop + 3, rest.stop)) if text[each].is_word), None
    )
    is_reported = (
        after is not None
        and starts_clause(text, after, text[at])
        and (text[after].lemma in ALSO_SAYING or any(is_mark(each, STOPS + ",") for each in words[-2:]))
    )
    is_apart = is_first or is_mark(text[at - 1], STOPS + DASHES + ":")
    is_uttered = any(each.is_finite or each.form in ("!", "?") for each in words)
    is_whole = len(words) > 2 and is_mark(words[-2], STOPS)
    is_announced = any(each.lemma in ALSO_SAYING for each in text.words[max(paragraph.start, at - 4) : at])
    is_set_off = is_apart or is_announced or is_whole or (text[at - 1].form == "," and len(words) > 4)
    if not (is_reported or (is_set_off and is_uttered) or (is_apart and (is_whole or is_announced))):
        return Speech(), inside.stop if closing is not None else at + 1
    speech, _ = _turn(text, inside, is_sure=True, is_quoted=True)
    speech.is_open = closing is None
    if not is_reported or after is None:
        return speech, inside.stop
    speech.clauses.append(clause := range(after, clause_end(text, after, rest.stop, False)))
    resumed = clause.stop + is_dash(text[clause.stop])
    if resumed < rest.stop and is_mark(text[resumed], OPENING_QUOTES + PLAIN_QUOTES):
        more, stop = _quoted(text, range(resumed, rest.stop), range(resumed, rest.stop))
        return Speech(speech.spans + more.spans, speech.clauses + more.clauses, is_open=more.is_open), stop
    return speech, clause.stop


def _opens_quote(text: Text, at: int) -> bool:
    is_free = text.is_spaced(at) or is_mark(text[at - 1], DASHES + ":(")
    return is_mark(text[at], OPENING_QUOTES) or (
        is_mark(text[at], PLAIN_QUOTES) and is_free and not text.is_spaced(at + 1)
    )


def _closing_quote(text: Text, rest: range) -> int | None:
    opening = text[rest.start].form[0]
    closers = {"«": "»", "»": "»", "‹": "›", "‘": "’'", "'": "'’", "„": "“”"}.get(opening, '”"')
    depth = 1
    for at in rest[1:]:
        form = text[at].form
        if form == opening and form not in CLOSING_QUOTES and _opens_quote(text, at) and at + 1 < rest.stop:
            depth += 1
        elif form in closers and not (depth := depth - 1):
            return at
    return None


def _turn(text: Text, rest: range, is_sure: bool, is_quoted: bool = False) -> tuple[Speech, int]:
    """Reads a speech up to where the narrator takes over. Unless `is_sure`, that may come with no mark."""
    speech, at = Speech(), rest.start
    while at < rest.stop:
        mark, clause = _next_clause(text, range(at, rest.stop)) or (rest.stop, rest.stop)
        stop = mark if is_quoted else _fading(text, range(at, mark), is_sure)
        if any(text[each].is_word for each in range(at, stop)):
            speech.spans.append(range(at, stop))
        if stop < mark or mark == rest.stop:
            return speech, max(stop, rest.start + 1)
        is_dashed = any(is_dash(text[each]) for each in range(mark, clause))
        is_enclosed = not is_quoted and is_mark(text[clause - 1], QUOTES) and clause > mark
        closing = _closing_quote(text, range(clause - 1, rest.stop)) if is_enclosed else None
        at = clause_end(text, clause, rest.stop, is_dashed) if closing is None else closing + 1
        speech.clauses.append(range(clause, at))
        is_sure = is_dash(text[at]) or is_dash(text[at + 1])
        if not is_sure and not is_quoted and at < rest.stop and text.sentence(at).start == at:
            # The narrator may go on, up to a dash or to the end.
            told = range(at, next((each for each in range(at, rest.stop) if is_dash(text[each])), rest.stop))
            first = voice_of(text, next(text.sentences(told)))
            if (is_dashed and told.stop < rest.stop and first <= 0) or (
                first < 0 and voice_of(text, told) < 0
            ):
                at, is_sure = told.stop, True
    return speech, rest.stop


def _next_clause(text: Text, span: range) -> tuple[int, int] | None:
    """Where the speech stops, and where the narrator's words start."""
    spoken = next((at for at in span if text[at].is_word), span.stop)
    for at in range(spoken + 1, span.stop):
        if text.words[at - 1].form[0] in BREAKS and text[at].is_word:
            first = next(each for each in range(at, spoken - 1, -1) if text[each - 1].is_word)
            if first == at:
                continue
            stop = next((each for each in range(first, at) if _is_narrators(text, each)), at)
            mark = text[stop if stop < at else at - 1]
            if starts_clause(text, at, mark) or (stop < at and _is_aside(text, range(at, span.stop), stop)):
                return stop, at
    return None


def _is_narrators(text: Text, mark: int) -> bool:
    return is_dash(text[mark]) or (is_mark(text[mark], QUOTES) and _opens_quote(text, mark))


def _is_aside(text: Text, rest: range, mark: int) -> bool:
    """The narrator's own sentence after a dash: "— Vamos! — E saiu." Some editions put it in quotation marks."""
    ends = (at for at in rest if is_mark(text[at], DASHES + QUOTES))
    sentence = next(text.sentences(range(rest.start, next(ends, rest.stop))))
    is_closed = is_dash(text[mark]) or any(
        is_dash(each) for each in text.words[sentence.stop : sentence.stop + 3]
    )
    return is_closed and is_mark(text[mark - 1], STOPS) and voice_of(text, sentence) < 0


def _fading(text: Text, span: range, is_sure: bool) -> int:
    """Where narration starts with no mark. A sure speech has it only before the dash of another speech."""
    sentences = list(text.sentences(span))
    for number, sentence in enumerate(sentences[1:], 1):
        if is_dash(text[sentence.start]) and voice_of(text, sentences[number - 1]) < 0 and number > 1:
            sentences, is_sure = sentences[:number], False
            break
    if is_sure or len(sentences) < 2:
        return span.stop
    # The sum of the voice from each sentence to the end. Leaning towards narration breaks ties.
    totals = list(accumulate(min(voice_of(text, each), 3) - 0.1 for each in reversed(sentences[1:])))
    lowest = min(totals)
    return sentences[-1 - totals.index(lowest)].start if lowest < -0.9 else span.stop
