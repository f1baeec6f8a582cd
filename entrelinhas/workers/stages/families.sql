-- name: minings
-- As float8, a real comes back as exactly the number that is stored.
SELECT m.mining_id, m.graph_id, m.asked_share, m.same_pos, g.space_id, g.size, g.measure, g.book_ids, g.generation,
    g.floor_closeness::float8, coalesce(as_measured(g.measure, m.asked_threshold), g.default_closeness)::float8 AS closeness
FROM mining m
JOIN graph g USING (graph_id)
WHERE m.mining_id = ANY(%(ids)s);

-- name: forget
WITH clusters AS (DELETE FROM book_cluster WHERE mining_id = %(mining_id)s)
DELETE FROM pattern WHERE mining_id = %(mining_id)s;

-- name: finish
UPDATE mining SET generation = %(generation)s, closeness = %(closeness)s, is_requested = false
WHERE mining_id = %(mining_id)s;
