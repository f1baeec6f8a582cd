"""Parts for the pages that search, sketch and read."""

from entrelinhas.queries.books import scopes
from entrelinhas.queries.books.pages import cast, hits, passages
from entrelinhas.queries.books.pages import reader as chapters
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.pages import corpora, keywords, reader, search, sketches
from entrelinhas.workspace.books.reading.search import likelier_lemmas
from entrelinhas.workspace.commands.base import Commands, lookup, method


class ReadingParts(Commands[Rows]):
    shelf = method(corpora.shelf)
    ready_corpora = method(corpora.ready_corpora)
    corpus_pieces = method(corpora.pieces)
    quote_hits = lookup(passages.quote)
    find_hits = method(search.find)
    likelier_lemmas = method(likelier_lemmas)
    with_accents = method(search.with_accents)
    resembling = method(search.resembling)
    ready_sketch = method(sketches.ready_sketch)
    sketch_fillers = method(sketches.fillers)
    sketch_uses = method(sketches.uses_of)
    ready_keywords = method(keywords.ready_keywords)
    cast_members = lookup(cast.members)
    leading_characters = lookup(cast.leading)
    character_attributes = lookup(scopes.attributes)
    mention_hits = lookup(hits.of_characters)
    book_chapters = lookup(chapters.chapters)
    likeliest_topic = lookup(chapters.likeliest_topic)
    targets_in = lookup(chapters.targets_in)
    open_book = method(reader.open_book)
