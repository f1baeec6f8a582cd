"""The measurements behind the default layer, pooling and share, on a workspace with the five novels.

Its escravidao must count every use: `topic add escravidao --all-uses`.

python -m benchmarks.books.defaults HOME
"""

import sys

import entrelinhas
from benchmarks.books.thesis import TABLE_11, table_12_found

NEIGHBOURS = """
    SELECT avg((frame = other_frame)::integer)::float8, avg((book_id <> other_book_id)::integer)::float8
    FROM (
        SELECT a.frame, b.frame AS other_frame, x.book_id, y.book_id AS other_book_id,
            row_number() OVER (PARTITION BY p.item_id ORDER BY p.value DESC) AS place
        FROM graphs g, pairs(g.graph_id, g.floor) p, item a, item b, occurrence x, occurrence y
        WHERE g.topic = 'escravidao' AND g.size = 3 AND g.measure = 'cosine' AND g.book_ids IS NULL
            AND g.layer = %s AND g.pooling = %s AND a.item_id = p.item_id AND b.item_id = p.other_item_id
            AND x.occurrence_id = a.occurrence_id AND y.occurrence_id = b.occurrence_id
            AND lower(a.text) <> lower(b.text)
    ) ranked
    WHERE place <= 10
"""
FAMILIES_OF = """
    SELECT count(DISTINCT coalesce(m.pattern_id, -w.window_id)) FROM windows w
    LEFT JOIN all_pattern_members m ON m.occurrence_id = w.occurrence_id AND m.pattern_id = ANY(%s)
    WHERE w.topic = 'escravidao' AND w.text = ANY(%s)
"""
NOVEL = "book=As Vítimas-Algozes"

with entrelinhas.open(sys.argv[1]) as workspace:
    options = [(layer, "mean") for layer in ("4", "6", "8", "12", "last4")] + [
        ("6", "concat"),
        ("12", "concat"),
    ]
    # Asked for together, they share one pass of the encoder.
    for layer, pooling in options:
        workspace.sql(
            """INSERT INTO space (topic_id, model_id, layer, pooling)
            SELECT topic_id, model_id,
                CASE settings ->> 'layer' WHEN %(layer)s THEN 'default' ELSE %(layer)s END, %(pooling)s
            FROM topic, model WHERE topic.name = 'escravidao' AND model_id = active_model('book-encoder')
            ON CONFLICT DO NOTHING""",
            {"layer": layer, "pooling": pooling},
            write=True,
        )
    print("| Layer | Pooling | Same tags | Other book | Table 12 |")
    for layer, pooling in options:
        workspace.statistics_pairs("escravidao", layer=layer, pooling=pooling)
        tags, books = workspace.sql(NEIGHBOURS, [layer, pooling]).iloc[0]
        found = table_12_found(workspace, layer=layer, pooling=pooling, where=NOVEL)
        print(f"| {layer} | {pooling} | {tags:.0%} | {books:.0%} | {found} |")
    windows = len(workspace.sql("SELECT 1 FROM windows WHERE topic = 'escravidao' AND size = 3"))
    print("| Share | Families | Windows in one | With an open slot | Families that hold Table 11 |")
    for share in (0.001, 0.0025, 0.005, 0.01, 0.02):
        families = workspace.patterns("escravidao", share=share)
        open_slots = families.template.str.contains(r"\b(?:VERB|ADJ|NOUN)\b").mean()
        holding = workspace.sql(FAMILIES_OF, [families.pattern_id.tolist(), TABLE_11]).iloc[0, 0]
        covered = families.support.sum() / windows
        print(f"| {share:.2%} | {len(families)} | {covered:.0%} | {open_slots:.0%} | {holding} |")
