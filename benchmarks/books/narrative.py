"""Scores speech, speakers and uses against a model-labelled sample of eight novels of the library.

    python -m benchmarks.books.narrative HOME

The sample is 25 paragraphs of each novel, drawn among those of at most 120 tokens that have a dash or a
quotation mark, and 200 occurrences of the built-in topic's words. The labels name passages by a hash.
"""

import hashlib
import json
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import entrelinhas
from benchmarks.support import DATA
from entrelinhas.analysis.narrative.names import name_key
from entrelinhas.ingest.cleaning import fold
from entrelinhas.workers.books.texts import read_text

LABELS = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()]
VOICES = """
    SELECT s.sentence_id, w.position, t.speech_number, array_to_string(t.speaker || c.aliases, ' ')
    FROM sentence s
    JOIN word w USING (sentence_id)
    JOIN stretches t ON t.book_id = s.book_id
        AND word_place(s.sentence_id, w.position) BETWEEN t.first_place AND t.last_place
    LEFT JOIN characters c USING (character_id)
    WHERE s.sentence_id = ANY(%s) AND t.is_speech
"""
USES = (
    "SELECT sentence_id, position, use_by_rules, use FROM occurrence WHERE book_id = %s AND NOT in_compound"
)


def paragraph_key(text, span):
    return hashlib.sha256(fold(text.spelt(span)).encode()).hexdigest()[:12]


def context_key(text, at):
    return paragraph_key(text, range(at - 5, at + 3))


def load(workspace):
    with tempfile.TemporaryDirectory() as folder, tarfile.open(DATA / "books" / "library.tar.xz") as library:
        wanted = {label["file"] for label in LABELS}
        library.extractall(
            folder, [each for each in library if Path(each.name).name in wanted], filter="data"
        )
        workspace.ingest_books(folder)
    workspace.topic_add("escravidao")
    workspace.work(stages=["tag", "narrate", "match", "embed", "senses"])


def score_speech(connection, stored, labels, tally):
    text = stored.text
    paragraphs = {paragraph_key(text, span): span for span in reversed(text.paragraphs)}
    for label in labels:
        if (span := paragraphs.get(label["paragraph"])) is None:
            tally["labels whose passage is not found"] += 1
            continue
        places = [stored.locate(at) for at in span if text[at].is_word]
        spoken = {row[:2]: row[3] for row in connection.execute(VOICES, [list({id_ for id_, _ in places})])}
        found = "".join("s" if place in spoken else "n" for place in places)
        tally.update(
            f"words: {gold} taken for {own}" for gold, own in zip(label["voices"], found, strict=True)
        )
        tally["paragraphs " + ("wholly right" if found == label["voices"] else "with a wrong word")] += 1
        speaker = next((spoken[place] for place in places if place in spoken), "")
        if label["speaker"]:
            is_right = name_key(label["speaker"]) in name_key(speaker).split()
            tally["named speakers: " + ("right" if is_right else "wrong" if speaker else "missed")] += 1
        elif "s" in label["voices"]:
            tally["unnamed speakers: " + ("given one" if speaker else "left unknown")] += 1


def score_uses(connection, book_id, stored, labels, tally):
    starts = {sentence.sentence_id: sentence.span.start for sentence in stored.sentences}
    told = {
        context_key(stored.text, starts[row.sentence_id] + row.position): row
        for row in connection.execute(USES, [book_id])
    }
    for label in labels:
        if (row := told.get(label["context"])) is None:
            tally["labels whose passage is not found"] += 1
            continue
        tally[f"uses: {label['use']} taken for {row.use}"] += 1
        tally["uses right by the rules alone"] += row.use_by_rules == label["use"]
        tally["uses right"] += row.use == label["use"]


def main(home):
    tally = Counter()
    with entrelinhas.open(home) as workspace:
        load(workspace)
        connection = workspace.session().connection
        for book_id, source in connection.execute("SELECT book_id, source FROM books").fetchall():
            own = [label for label in LABELS if label["file"] == Path(source).name]
            stored = read_text(connection, book_id)
            score_speech(connection, stored, [label for label in own if "paragraph" in label], tally)
            score_uses(connection, book_id, stored, [label for label in own if "context" in label], tally)
        print(workspace.speech().to_string(index=False))
    for name, count in sorted(tally.items()):
        print(f"{count:6} {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
