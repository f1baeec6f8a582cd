"""Counts the near copies and the templates among real essays, and the planted ones that are found.

    python -m benchmarks.essays.copies HOME

HOME is an empty scratch workspace. No model is run: only the essays' phrases are stored.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import entrelinhas
from benchmarks.essays import corpus as essay_corpus
from entrelinhas.analysis.essays import release
from entrelinhas.analysis.essays.bundle import load_bundle
from entrelinhas.analysis.essays.checks.copies import fingerprints
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.text.draft import prepare

PLANTED, TEMPLATE_USERS = 40, 5


def essays():
    """Each is its group, its theme and its text. Nothing is planted in an essay of the group "real"."""
    chance = random.Random(0)
    rows = [row.essay for row in essay_corpus.load() if row.source == "brasil-escola" and row.test]
    chance.shuffle(rows)
    for changed in (5, 10, 20):
        for essay in (rows.pop() for _ in range(PLANTED)):
            words = essay.text.split(" ")
            copy = " ".join(
                chance.choice(words) if chance.random() < changed / 100 else word for word in words
            )
            yield "original", essay.prompt_title, essay.text
            yield f"copy, {changed}% of words changed", essay.prompt_title, copy
    for essay in (rows.pop() for _ in range(PLANTED // TEMPLATE_USERS)):
        template = essay.text.split(" ")
        for own in (rows.pop().text.split(" ") for _ in range(TEMPLATE_USERS)):
            filled = (own[at % len(own)] if at % 40 >= 30 else word for at, word in enumerate(template))
            yield "template, a quarter filled in", essay.prompt_title, " ".join(filled)
    yield from (("real", essay.prompt_title, essay.text) for essay in rows)


def main(home):
    stock = set(load_bundle(release.SHIPPED).stock_phrases.tolist())
    with entrelinhas.open(home) as workspace, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "essays.jsonl")
        records = (
            {"id": at, "kind": kind, "prompt": theme, "essay": text}
            for at, (kind, theme, text) in enumerate(essays())
        )
        path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        workspace.ingest_essays(path)
        connection, groups = workspace.session().connection, {}
        stored = """SELECT essay_id, metadata ->> 'kind', e.text, p.title
            FROM essays e JOIN prompts p USING (prompt_id)"""
        for essay_id, groups[essay_id], text, theme in connection.execute(stored).fetchall():
            phrases = fingerprints(prepare(Essay(text, None, theme, "", ""))) - stock
            connection.execute("INSERT INTO wording VALUES (%s, %s::bigint[])", [essay_id, sorted(phrases)])
        connection.execute("UPDATE essay SET is_pending = false")
        templates = Counter(map(groups.get, workspace.templates().essay_id))
        copies = Counter(map(groups.get, set(workspace.sql("TABLE near_copies").essay_id)))
    for group, count in sorted(Counter(groups.values()).items()):
        print(f"{group:32} {count:5} essays, {copies[group]:3} near copies, {templates[group]:3} templates")


if __name__ == "__main__":
    main(sys.argv[1])
