"""Finds a tagged book's characters, its direct speech and who speaks it."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from entrelinhas.analysis.narrative.speakers import Speaker, find_speakers, with_rulings
from entrelinhas.analysis.narrative.speech import Speech, find_speeches
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workers.books.characters import store_characters
from entrelinhas.workers.books.texts import StoredText, read_text
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
PLACES_IN_A_SENTENCE = 65536
"""As in the SQL function word_place()."""
SPEECH_COLUMNS = """
    book_id int4, number int4, sentence_id int4, start_offset int4, text text, word_count int4,
    character_id int4, description text, basis text
"""
STRETCH_COLUMNS = """
    book_id int4, first_place int8, last_place int8, word_count int4, division int4, part text, chapter text,
    speech_number int4
"""


class Stretch(NamedTuple):
    first_place: int
    last_place: int
    word_count: int
    division: int
    part: str | None
    chapter: str | None
    speech_number: int | None


def process(context: Context, book_ids: list[int]) -> None:
    connection = context.connection
    for book_id in book_ids:
        book, stored = {"book_id": book_id}, read_text(connection, book_id)
        text, speeches = stored.text, find_speeches(stored.text)
        speakers = find_speakers(text, speeches, store_characters(connection, book_id, stored))
        rulings = {
            text.sentence(bisect_right(text.starts, row.start_offset) - 1): (
                Speaker(row.character_id, None, "scholar") if row.is_speech else None
            )
            for row in connection.execute(SQL["rulings"], book)
        }
        turns = with_rulings(list(zip(speeches, speakers, strict=True)), rulings)
        words_before = [0, *accumulate(word.is_word for word in text.words)]

        connection.execute(SQL["forget"], book)
        rows = (
            (book_id, number, *_described(stored, speech, words_before), *speaker)
            for number, (speech, speaker) in enumerate(turns)
        )
        copy_rows(connection, "speech", SPEECH_COLUMNS, rows)
        stretches = _stretches(stored, [speech for speech, _ in turns], words_before)
        copy_rows(connection, "stretch", STRETCH_COLUMNS, ((book_id, *each) for each in stretches))
        connection.execute(SQL["finish"], book | {"sentence_id": stored.sentences[0].sentence_id})
    generations.advance_spaces(connection, [id_ for (id_,) in connection.execute(SQL["scoped_spaces"])])


def _described(stored: StoredText, speech: Speech, words_before: list[int]) -> tuple[int, int, str, int]:
    start = speech.spans[0].start
    words = sum(words_before[span.stop] - words_before[span.start] for span in speech.spans)
    return (
        stored.locate(start)[0],
        stored.text.starts[start],
        " ".join(map(stored.text.spelt, speech.spans)),
        words,
    )


def _stretches(stored: StoredText, speeches: list[Speech], words_before: list[int]) -> list[Stretch]:
    found: list[Stretch] = []
    for piece in _pieces(stored, speeches, words_before):
        # Two workers may have drawn their sentences' ids in turn, and a stretch must not span another book's.
        is_next = found and piece.first_place // PLACES_IN_A_SENTENCE - found[
            -1
        ].last_place // PLACES_IN_A_SENTENCE in (0, 1)
        if is_next and found[-1][3:] == piece[3:]:
            found[-1] = found[-1]._replace(
                last_place=piece.last_place, word_count=found[-1].word_count + piece.word_count
            )
        else:
            found.append(piece)
    return found


def _pieces(stored: StoredText, speeches: list[Speech], words_before: list[int]) -> Iterator[Stretch]:
    """The stretches of each sentence by itself."""
    numbers: list[int | None] = [None] * len(stored.text.words)
    for number, speech in enumerate(speeches):
        for span in speech.spans:
            numbers[span.start : span.stop] = [number] * len(span)
    for sentence_id, span, *division in stored.sentences:
        start, to_place = span.start, sentence_id * PLACES_IN_A_SENTENCE - span.start
        for own, run in groupby(numbers[span.start : span.stop]):
            stop = start + len(list(run))
            words = words_before[stop] - words_before[start]
            yield Stretch._make((start + to_place, stop - 1 + to_place, words, *division, own))
            start = stop
