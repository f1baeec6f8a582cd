-- name: corpus
SELECT s.*, f.value AS book, b.author, b.year, b.movement, b.sha256
FROM book_statistics s
JOIN books b USING (book_id)
JOIN book_facets f ON f.book_id = b.book_id AND f.facet = 'book'
WHERE s.words > 0 AND (%(book_ids)s::integer[] IS NULL OR b.book_id = ANY(%(book_ids)s::integer[]));

-- name: lengths
SELECT book_id, word_count FROM sentences WHERE NOT is_heading AND word_count > 0;

-- name: tags
SELECT book_id, pos, sum(uses) AS uses FROM book_lexeme JOIN lexeme USING (lexeme_id) WHERE is_word GROUP BY book_id, pos;

-- name: compared
SELECT g.graph_id, g.topic, g.unit, g.size, g.item_count, g.threshold, s.pairs, s.mean, s.deviation, s.median
FROM graphs g
JOIN pair_statistics s USING (graph_id, measure)
WHERE g.is_default AND g.size <= 5 AND g.topic = coalesce(%(topic)s, g.topic);

-- name: cosines
-- All the pairs among 300 items, drawn by a hash of their places, so that every run draws the same.
WITH drawn AS MATERIALIZED (
    SELECT g.graph_id, i.item_id, i.embedding::vector
    FROM graphs g
    CROSS JOIN LATERAL (SELECT * FROM graph_items(g.graph_id) ORDER BY md5(place::text) LIMIT 300) i
    WHERE g.is_default AND g.size <= 5 AND g.topic = coalesce(%(topic)s, g.topic)
)
SELECT graph_id, 1 - (a.embedding <=> b.embedding) AS cosine
FROM drawn a
JOIN drawn b USING (graph_id)
WHERE a.item_id < b.item_id;

-- name: used_models
SELECT * FROM models WHERE role IN ('tagger', 'book-encoder') AND state = 'active';
