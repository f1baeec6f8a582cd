"""The steps and queries that the benchmarks of mined novels measure."""

import tarfile

from benchmarks.support import DATA, run_command
from benchmarks.synthetic import connect

STAGES = ("tag", "narrate", "match", "embed", "count", "senses", "link", "families", "phrases")
QUERIES = (
    "status",
    "books list",
    "topic list",
    "topic senses",
    "occurrences",
    "patterns",
    "patterns --centres",
    "members PATTERN",
    "slots PATTERN",
    "similar WINDOW",
    "similar WINDOW_TEXT",
    "similar 'a escrava fugiu ontem à noite'",
    "concordance senhor",
    "concordance senhor --sort right",
    "concordance de",
    "collocates senhor",
    "concordance 'escrav*'",
    """search '[lemma="escravo"] []{0,3} [tag="VERB"]'""",
    """search '[tag="ADJ"] "escrav.*"' --by lemma""",
    """search '[lemma="senhor" & speech="yes"]' --by author""",
    """search '[tag="ADJ"] [tag="NOUN"]'""",
    """search '[tag="ADJ"] [tag="NOUN"]' --by word""",
    "keywords --focus year=..1875",
    "keywords --focus year=..1875 --size 2",
    "keywords --focus year=..1875 --size 3 --lemmas",
    "keywords --focus speech=yes",
    "sketch escravo",
    "sketch dizer",
    "sketch escravo --against senhor",
    "sketch escravo --against year=..1875",
    "sketch escravo --classes",
    "distribution --by author",
    "distribution --by chapter --patterns --limit 0",
    "keyness --focus year=..1875",
    "keyness --focus year=..1875 --patterns",
    "keyness --focus speech=yes",
    "distribution --by speaker",
    "characters",
    "books cluster",
    "statistics books",
    "statistics pairs",
    "statistics groups",
    "open().patterns()",
    "open().concordance('senhor')",
    "report patterns --projection pca -o patterns.html",
    "report corpus -o corpus.html",
    "export projector -o projector",
)
SIZES = """
    SELECT (SELECT sum(word_count) FROM books) AS words, (SELECT count(*) FROM occurrences) AS occurrences,
        sum(item_count) AS vectors, sum(stored_pairs) AS stored_pairs,
        pg_database_size(current_database()) / 1000000 AS megabytes_of_database
    FROM graphs
"""
LARGEST_FAMILY = """
    SELECT pattern_id, window_id, text, occurrence_id, sentence_id
    FROM patterns JOIN pattern_members USING (pattern_id) JOIN windows USING (occurrence_id, size)
    JOIN occurrence USING (occurrence_id)
    WHERE size = 3 AND is_example ORDER BY support DESC LIMIT 1
"""


def unpack_library(folder):
    with tarfile.open(DATA / "books/library.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "library"


def mine_in_stages(table):
    """Each of the table's workspaces names a folder of the library's books as NOVELS."""
    for values in table.workspaces:
        values["METADATA"] = DATA / "books/library.csv"
        run_command(values["HOME"], "topic", "add", "escravidao")
    table.step("ingest books NOVELS --metadata METADATA")
    for stage in STAGES:
        table.step(f"work --stage {stage}")


def largest_family(home):
    with connect(home) as connection:
        found = connection.execute(LARGEST_FAMILY).fetchone()
    return dict(zip(("PATTERN", "WINDOW", "WINDOW_TEXT", "OCCURRENCE", "SENTENCE"), found, strict=True))


def describe(home):
    with connect(home) as connection:
        sizes = connection.execute(SIZES).fetchone()._asdict()
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in sizes.items())
