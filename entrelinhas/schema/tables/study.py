"""What a scholar corrects or asks for in the course of a study."""

from sqlalchemy import Column, Integer, Table, Text

from entrelinhas.schema.tables.columns import identity, metadata, owner

# Every chapter of a book whose chapters were corrected. By offset, since tagging makes sentences anew.
corrected_chapter = Table(
    "corrected_chapter",
    metadata,
    owner("book", primary_key=True),
    Column("start_offset", Integer, primary_key=True),
    Column("part", Text),
    Column("chapter", Text),
)

# A page asked for suggestions, so workers keep the vectors of the lemmas that they are chosen from.
lemma_request = Table(
    "lemma_request",
    metadata,
    identity("lemma_request"),
    owner("space", unique=True),
    Column("generation", Integer),
)
