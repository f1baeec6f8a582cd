"""Parts for the pages that search, sketch and read."""

from entrelinhas.queries.books import sketches
from entrelinhas.queries.reading import cast, chapters, hits, passages
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.reading import comparing, corpora, reader, searching, sketching


class ReadingParts(Commands[Rows]):
    shelf = method(corpora.shelf)
    ready_corpora = method(corpora.ready_corpora)
    corpus_pieces = method(corpora.pieces)
    topics_and_groups = lookup(sketches.groups)
    quote_hits = lookup(passages.quote)
    find_hits = method(searching.find)
    likelier_lemmas = method(searching.likelier_lemmas)
    with_accents = method(searching.with_accents)
    resembling = method(searching.resembling)
    ready_sketch = method(sketching.ready_sketch)
    sketch_fillers = method(sketching.fillers)
    sketch_uses = method(sketching.uses_of)
    ready_keywords = method(comparing.ready_keywords)
    cast_members = lookup(cast.members)
    leading_characters = lookup(cast.leading)
    character_attributes = lookup(cast.attributes)
    mention_hits = lookup(hits.of_characters)
    book_chapters = lookup(chapters.chapters)
    likeliest_topic = lookup(chapters.likeliest_topic)
    targets_in = lookup(chapters.targets_in)
    open_book = method(reader.open_book)
