-- name: items
SELECT c.item_id, c.occurrence_id, c.sentence_id, c.book_id, i.text, i.frame,
    CASE WHEN s.pooling = 'concat' AND i.size > 1 THEN (
        SELECT string_agg(vector_bytes(ring.embedding), '' ORDER BY ring.size) FROM item ring
        WHERE ring.occurrence_id = i.occurrence_id AND ring.space_id = i.space_id AND ring.size BETWEEN 1 AND i.size
    ) ELSE vector_bytes(i.embedding) END AS embedding
FROM (SELECT *, count(*) OVER () AS total FROM counted_items(%(space_id)s, %(size)s, %(book_ids)s::integer[], %(scope)s::jsonb)) c
JOIN item i USING (item_id)
JOIN space s USING (space_id)
WHERE %(most)s::bigint IS NULL OR (c.place - 1) * %(most)s::bigint %% c.total < %(most)s::bigint
ORDER BY c.place;
