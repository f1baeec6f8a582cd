"""Splits a book into sentences and tagged words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.chapters import apply_corrected_chapters
from entrelinhas.workers.books.relations import store_relations
from entrelinhas.workers.books.tagged import Lexeme, TaggedSentence, compact
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import taggers

SQL = Statements(__file__)
SENTENCE_COLUMNS = """
    sentence_id int4, book_id int4, text text, is_heading bool, position int4, start_offset int4,
    paragraph int4, part text, chapter text, division int4, word_count int4, token_count int4
"""
WORD_COLUMNS = "sentence_id int4, position int4, start_offset int4, head int2, dep text, lexeme_id int4"
LEXEME_COLUMNS = "form text, lemma text, pos text, morph text, modern text, keys text[], is_word bool"


prepare = taggers.current


def process(context: Context, book_ids: list[int]) -> None:
    connection, model = context.connection, prepare(context)
    tagger = taggers.load(context, model.name)
    for book_id in book_ids:
        tagged = compact(tagger.read(scalar(connection, SQL["text"], book_id=book_id)))
        connection.execute(SQL["forget"], {"book_id": book_id})
        _store(context, book_id, model.model_id, tagged)
        apply_corrected_chapters(connection, book_id)
        connection.execute(SQL["finish"], {"book_id": book_id, "tagger_id": model.model_id})


def _store(context: Context, book_id: int, tagger_id: int, tagged: list[TaggedSentence]) -> None:
    connection = context.connection
    sentences = dict(zip(reserve_ids(connection, "sentence", len(tagged)), tagged, strict=True))
    uses = Counter(lexeme for each in tagged for lexeme in each.lexemes)
    # Committed at once: a worker whose book has the same new words would otherwise wait for this whole book.
    with context.database.connect() as apart:
        lexeme_ids = _intern(apart, tagger_id, uses)
    copy_rows(connection, "sentence", SENTENCE_COLUMNS, _sentence_rows(book_id, sentences, uses))
    words = (
        (id_, at, start, head, dep, lexeme_ids[lexeme])
        for id_, each in sentences.items()
        for at, (lexeme, start, head, dep) in enumerate(
            zip(each.lexemes, each.starts, each.heads, each.deps, strict=True)
        )
    )
    copy_rows(connection, "word", WORD_COLUMNS, words)
    counted = ((book_id, lexeme_ids[lexeme], count) for lexeme, count in uses.items())
    copy_rows(connection, "book_lexeme", "book_id int4, lexeme_id int4, uses int4", counted)
    store_relations(connection, book_id, sentences, lexeme_ids)


def _sentence_rows(
    book_id: int, sentences: dict[int, TaggedSentence], used: Iterable[Lexeme]
) -> Iterator[tuple[object, ...]]:
    words = {lexeme for lexeme in used if lexeme.is_word}
    for position, (id_, (own, lexemes, *_)) in enumerate(sentences.items()):
        place = (position, own.start, own.paragraph, own.part, own.chapter, own.division)
        counts = (sum(lexeme in words for lexeme in lexemes), len(lexemes))
        yield id_, book_id, own.text, own.is_heading, *place, *counts


def _intern(connection: Connection, tagger_id: int, lexemes: Iterable[Lexeme]) -> dict[Lexeme, int]:
    def described(lexeme: Lexeme) -> tuple[object, ...]:
        form = lexeme.form
        parts = [modernise(part) for part in form.split("-") if part] if "-" in form else []
        return (*lexeme, modernise(form), [modernise(form), *parts], lexeme.is_word)

    connection.execute(SQL["stage_lexemes"])
    copy_rows(connection, "new_lexeme", LEXEME_COLUMNS, map(described, lexemes))
    tagger = {"tagger_id": tagger_id}
    connection.execute(SQL["add_lexemes"], tagger)
    return {Lexeme(*row[1:]): row.lexeme_id for row in connection.execute(SQL["lexeme_ids"], tagger)}
