"""Splits a book into sentences and tagged words."""

from collections import Counter
from collections.abc import Sequence

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tagger import Sentence
from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.chapters import apply_corrected_chapters
from entrelinhas.workers.books.relations import store_relations
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import taggers

SQL = Statements(__file__)
# Longer than any word, and short enough for an index entry.
LONGEST_FORM = 200
SENTENCE_COLUMNS = """
    sentence_id int4, book_id int4, text text, is_heading bool, position int4, start_offset int4,
    paragraph int4, part text, chapter text, division int4, word_count int4, token_count int4
"""
WORD_COLUMNS = "sentence_id int4, position int4, start_offset int4, head int2, dep text, lexeme_id int4"
LEXEME_COLUMNS = "form text, lemma text, pos text, morph text, modern text, keys text[], is_word bool"

Lexeme = tuple[str, str, str, str]

prepare = taggers.current


def process(context: Context, book_ids: list[int]) -> None:
    connection, model = context.connection, prepare(context)
    tagger = taggers.load(context, model.name)
    for book_id in book_ids:
        sentences = list(tagger.read(scalar(connection, SQL["text"], book_id=book_id)))
        connection.execute(SQL["forget"], {"book_id": book_id})
        _store(context, book_id, model.model_id, sentences)
        apply_corrected_chapters(connection, book_id)
        connection.execute(SQL["finish"], {"book_id": book_id, "tagger_id": model.model_id})


def _store(context: Context, book_id: int, tagger_id: int, sentences: Sequence[Sentence]) -> None:
    connection = context.connection
    ids = reserve_ids(connection, "sentence", len(sentences))
    lexemes = [
        [
            (token.form[:LONGEST_FORM], token.lemma[:LONGEST_FORM], token.pos, token.morph)
            for token in each.tokens
        ]
        for each in sentences
    ]
    # Committed at once: a worker whose book has the same new words would otherwise wait for this whole book.
    with context.database.connect() as apart:
        lexeme_ids = _intern(apart, tagger_id, {lexeme for sentence in lexemes for lexeme in sentence})
    words = {lexeme for lexeme in lexeme_ids if _is_word(lexeme[0])}
    sentence_rows, word_rows = [], []
    for position, (id_, each, tokens) in enumerate(zip(ids, sentences, lexemes, strict=True)):
        place = (position, each.start, each.paragraph, each.part, each.chapter, each.division)
        counts = (sum(lexeme in words for lexeme in tokens), len(tokens))
        sentence_rows.append((id_, book_id, each.text, each.is_heading, *place, *counts))
        word_rows += [
            (id_, at, token.start, token.head, token.dep, lexeme_ids[tokens[at]])
            for at, token in enumerate(each.tokens)
        ]
    copy_rows(connection, "sentence", SENTENCE_COLUMNS, sentence_rows)
    copy_rows(connection, "word", WORD_COLUMNS, word_rows)
    uses = [(book_id, *counted) for counted in Counter(row[-1] for row in word_rows).items()]
    copy_rows(connection, "book_lexeme", "book_id int4, lexeme_id int4, uses int4", uses)
    store_relations(
        connection, book_id, ids, sentences, [[lexeme_ids[one] for one in each] for each in lexemes]
    )


def _intern(connection: Connection, tagger_id: int, lexemes: set[Lexeme]) -> dict[Lexeme, int]:
    def described(lexeme: Lexeme) -> tuple[object, ...]:
        form = lexeme[0]
        parts = [modernise(part) for part in form.split("-") if part] if "-" in form else []
        return (*lexeme, modernise(form), [modernise(form), *parts], _is_word(form))

    connection.execute(SQL["stage_lexemes"])
    copy_rows(connection, "new_lexeme", LEXEME_COLUMNS, map(described, lexemes))
    tagger = {"tagger_id": tagger_id}
    connection.execute(SQL["add_lexemes"], tagger)
    return {tuple(row[1:]): row.lexeme_id for row in connection.execute(SQL["lexeme_ids"], tagger)}


def _is_word(form: str) -> bool:
    return any(map(str.isalnum, form))
