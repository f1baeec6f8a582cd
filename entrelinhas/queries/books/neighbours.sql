-- name: find_item
SELECT item_id, space_id, size FROM item WHERE item_id = %(item_id)s;

-- name: find_window
SELECT i.item_id, i.space_id, i.size
FROM item i
-- OFFSET 0 has each match looked up by its id. The planner expects one, and would read every occurrence for each.
CROSS JOIN LATERAL (SELECT book_id, start_offset FROM occurrences WHERE occurrence_id = i.occurrence_id OFFSET 0) o
JOIN book b USING (book_id)
WHERE i.space_id = %(space_id)s AND i.size BETWEEN 1 AND %(size)s AND lower(i.text) = lower(%(text)s)
ORDER BY i.text <> %(text)s, b.sha256 COLLATE "C", o.start_offset
LIMIT 1;

-- name: nearest
WITH query AS MATERIALIZED (
    SELECT s.pooling, i.frame, o.sentence_id, coalesce(i.embedding, %(embedding)s::halfvec) AS embedding
    FROM space s
    LEFT JOIN item i ON i.item_id = %(item_id)s
    LEFT JOIN occurrence o USING (occurrence_id)
    WHERE s.space_id = %(space_id)s
),
found AS MATERIALIZED (
    SELECT c.item_id, c.occurrence_id, c.place, i.text,
        closeness(%(measure)s, query.pooling, %(item_id)s::integer, i.item_id, query.embedding, i.embedding) AS closeness
    FROM counted_items(%(space_id)s, %(size)s, %(book_ids)s::integer[], %(scope)s::jsonb) c
    JOIN item i USING (item_id)
    CROSS JOIN query
    WHERE c.item_id IS DISTINCT FROM %(item_id)s AND (NOT %(same_pos)s OR i.frame = query.frame)
        AND (i.size > 0 OR c.sentence_id IS DISTINCT FROM query.sentence_id)
)
SELECT f.item_id AS window_id, as_measured(%(measure)s, f.closeness) AS similarity, f.text, q.book, q.part, q.chapter,
    f.occurrence_id, q.sentence_id, q.sentence
FROM (
    SELECT * FROM found
    WHERE %(threshold)s::real IS NULL OR closeness >= as_measured(%(measure)s, %(threshold)s::real)
    ORDER BY closeness DESC, place
    LIMIT %(limit)s
) f
JOIN quotations q USING (occurrence_id)
ORDER BY f.closeness DESC, f.place;

-- name: pattern_centroid
SELECT avg(l2_normalize(e.embedding)::vector)::text
FROM all_pattern_members m
JOIN embeddings e USING (occurrence_id)
WHERE m.pattern_id = %(pattern_id)s AND e.is_default AND e.size = 0;

-- name: passages
SELECT p.sentence_id, p.similarity, s.text, b.title AS book, s.part, s.chapter
FROM similar_passages(%(embedding)s::halfvec, %(topic)s, %(limit)s) p
JOIN sentence s USING (sentence_id)
JOIN book b USING (book_id)
ORDER BY p.similarity DESC, b.title, s.position;
