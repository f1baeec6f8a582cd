-- name: has_books
SELECT EXISTS (SELECT FROM book);

-- name: find_space
SELECT s.space_id, s.generation, v.is_default
FROM spaces v
JOIN space s USING (space_id)
WHERE v.topic = %(topic)s AND s.layer = %(layer)s AND s.pooling = %(pooling)s;

-- name: add_space
INSERT INTO space (topic_id, model_id, layer, pooling)
SELECT topic_id, active_model('book-encoder'), %(layer)s, %(pooling)s FROM topic WHERE name = %(topic)s
ON CONFLICT DO NOTHING;

-- name: find_graph
SELECT v.graph_id, v.topic, v.unit, v.measure, v.pooling, v.item_count, v.is_current, g.generation IS NOT NULL AS is_built
FROM graphs v
JOIN graph g USING (graph_id)
WHERE g.space_id = %(space_id)s AND g.size = %(size)s AND g.measure = %(measure)s
    AND g.book_ids IS NOT DISTINCT FROM %(book_ids)s::integer[] AND g.scope IS NOT DISTINCT FROM %(scope)s::jsonb;

-- name: add_graph
INSERT INTO graph (space_id, size, measure, book_ids, scope, scope_hash)
VALUES (%(space_id)s, %(size)s, %(measure)s, %(book_ids)s, %(scope)s::jsonb, md5(%(scope)s::jsonb::text))
ON CONFLICT DO NOTHING;

-- name: request_graph
UPDATE graph SET is_requested = true WHERE graph_id = %(graph_id)s AND NOT is_default;

-- name: graph_failure
SELECT error FROM failures WHERE stage = 'link' AND subject_id = %(graph_id)s;

-- name: find_mining
SELECT v.mining_id, v.topic, v.threshold, v.is_current, m.generation IS NOT NULL AS is_built
FROM minings v
JOIN mining m USING (mining_id)
WHERE m.graph_id = %(graph_id)s AND m.same_pos = %(same_pos)s AND m.of_classes = %(of_classes)s
    AND m.asked_threshold IS NOT DISTINCT FROM %(threshold)s::real AND m.asked_share IS NOT DISTINCT FROM %(share)s::float8;

-- name: add_mining
INSERT INTO mining (graph_id, asked_threshold, asked_share, same_pos, of_classes, is_default)
SELECT graph_id, %(threshold)s::real, %(share)s::float8, %(same_pos)s, %(of_classes)s,
    is_default AND %(threshold)s::real IS NULL AND %(share)s::float8 IS NULL AND NOT %(same_pos)s AND NOT %(of_classes)s
FROM graph
WHERE graph_id = %(graph_id)s
ON CONFLICT DO NOTHING;

-- name: request_mining
UPDATE mining SET is_requested = true WHERE mining_id = %(mining_id)s AND NOT is_default;

-- name: mining_failure
SELECT error FROM failures WHERE stage = 'families' AND subject_id = %(mining_id)s;

-- name: sampled_share
WITH sample AS MATERIALIZED (
    SELECT item_id, embedding FROM item
    WHERE item_id IN (SELECT item_id FROM graph_items(%(graph_id)s) ORDER BY hashint8(place) LIMIT 300)
)
SELECT avg((
    closeness(%(measure)s, %(pooling)s, a.item_id, b.item_id, a.embedding, b.embedding) >= as_measured(%(measure)s, %(asked)s::real)
)::integer)::float8
FROM sample a
JOIN sample b ON a.item_id < b.item_id;

-- name: corrected_book
SELECT title FROM book b
WHERE tagger_id IS NULL AND EXISTS (
    SELECT FROM occurrence o JOIN topic t USING (topic_id) WHERE t.name = %(topic)s AND o.book_id = b.book_id
)
LIMIT 1;

-- name: add_spaces
INSERT INTO space (topic_id, model_id, layer, pooling)
SELECT topic_id, model_id, 'default', 'mean' FROM topic, model WHERE role = 'book-encoder' AND state <> 'idle'
ON CONFLICT DO NOTHING;

-- name: add_graphs
INSERT INTO graph (space_id, size, measure, is_default)
SELECT space_id, size, 'cosine', true FROM space, unnest(%(sizes)s::integer[]) size
WHERE layer = 'default' AND pooling = 'mean'
ON CONFLICT DO NOTHING;

-- name: add_minings
INSERT INTO mining (graph_id, is_default)
SELECT graph_id, true FROM graph WHERE is_default AND size = ANY(%(sizes)s::integer[])
ON CONFLICT DO NOTHING;
