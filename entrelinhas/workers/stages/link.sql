-- name: graphs
-- The generation is read before the items: if they change meanwhile, the graph is linked again.
SELECT g.graph_id, g.space_id, g.size, g.measure, g.book_ids, g.scope::text, s.generation,
    coalesce(g.floor_closeness, 'Infinity')::float8 AS floor_closeness
FROM graph g
JOIN space s USING (space_id)
WHERE g.graph_id = ANY(%(ids)s);

-- name: finish
UPDATE graph
SET generation = %(generation)s, is_requested = false, item_count = %(items)s, stored_pairs = %(pairs)s,
    floor_closeness = %(floor)s, default_closeness = %(default)s, statistics = %(statistics)s
WHERE graph_id = %(graph_id)s;
