-- name: minings
-- As float8, a real comes back as exactly the number that is stored.
SELECT m.mining_id, m.graph_id, m.asked_share, m.same_pos, g.space_id, g.size, g.measure, g.book_ids, g.generation,
    g.floor_closeness::float8, coalesce(as_measured(g.measure, m.asked_threshold), g.default_closeness)::float8 AS closeness,
    t.name AS topic, g.scope::text, m.of_classes, m.asked_threshold::float8
FROM mining m
JOIN graph g USING (graph_id)
JOIN space USING (space_id)
JOIN topic t USING (topic_id)
WHERE m.mining_id = ANY(%(ids)s);

-- name: forget
WITH clusters AS (DELETE FROM book_cluster WHERE mining_id = %(mining_id)s)
DELETE FROM pattern WHERE mining_id = %(mining_id)s;

-- name: finish
UPDATE mining SET generation = %(generation)s, closeness = %(closeness)s, is_requested = false
WHERE mining_id = %(mining_id)s;

-- name: occurrences
SELECT occurrence_id FROM occurrences
WHERE topic = %(topic)s AND (%(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[]))
    AND (%(scope)s::jsonb IS NULL OR word_place(sentence_id, position) <@ (SELECT word_places(%(scope)s::jsonb)));

-- name: books
SELECT book_id FROM book WHERE book_id = ANY(%(ids)s::integer[]) ORDER BY sha256 COLLATE "C";
