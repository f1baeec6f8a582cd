-- name: corpus
SELECT s.*, f.value AS book, b.author, b.year, b.movement, b.sha256
FROM book_statistics s
JOIN books b USING (book_id)
JOIN book_facets f ON f.book_id = b.book_id AND f.facet = 'book'
WHERE s.words > 0 AND (%(book_ids)s::integer[] IS NULL OR b.book_id = ANY(%(book_ids)s::integer[]));

-- name: lengths
SELECT book_id, word_count FROM sentences WHERE NOT is_heading AND word_count > 0;

-- name: shapes
SELECT * FROM sentence_shapes;

-- name: tags
SELECT book_id, pos, sum(uses) AS uses FROM book_lexeme JOIN lexeme USING (lexeme_id) WHERE is_word GROUP BY book_id, pos;

-- name: compared
SELECT g.graph_id, g.topic, g.unit, g.size, g.item_count, g.threshold, g.is_current, s.pairs, s.mean, s.deviation, s.median
FROM graphs g
JOIN pair_statistics s USING (graph_id, measure)
WHERE g.is_default AND g.size <= 5 AND g.topic = coalesce(%(topic)s, g.topic);

-- name: cosines
-- All the pairs among 300 items, drawn by a hash of their places, so that every run draws the same.
WITH drawn AS MATERIALIZED (
    SELECT g.graph_id, c.item_id, (SELECT embedding FROM item WHERE item_id = c.item_id)
    FROM graphs g
    JOIN graph USING (graph_id)
    CROSS JOIN LATERAL (
        SELECT item_id FROM counted_items(graph.space_id, g.size, g.book_ids, g.scope) ORDER BY md5(place::text) LIMIT 300
    ) c
    WHERE g.is_default AND g.size <= 5 AND g.topic = coalesce(%(topic)s, g.topic)
)
SELECT graph_id, floor((1 - (a.embedding <=> b.embedding)) * 200) / 200 + 0.0025 AS cosine, count(*) AS pairs
FROM drawn a
JOIN drawn b USING (graph_id)
WHERE a.item_id < b.item_id
GROUP BY 1, 2;

-- name: used_models
SELECT * FROM models WHERE model_id = active_model('book-encoder') OR role = 'tagger' AND model_id IN (TABLE shown_models);
