-- name: books
SELECT book_id FROM book WHERE tagger_id <> %(tagger_id)s ORDER BY book_id FOR NO KEY UPDATE;

-- name: topics
SELECT DISTINCT topic_id FROM occurrence WHERE book_id = ANY(%(book_ids)s::integer[]);

-- name: counts
SELECT (SELECT count(*) FROM sentence) AS sentences, (SELECT count(*) FROM occurrence) AS occurrences,
    (SELECT count(*) FROM patterns) AS families;

-- name: analyse
ANALYZE (SKIP_LOCKED) {tables};
