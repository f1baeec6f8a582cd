-- name: title
SELECT title FROM book WHERE book_id = %(book_id)s;

-- name: citing
SELECT DISTINCT a.name
FROM analysis a JOIN analysis_book USING (analysis_id) JOIN book_edition e USING (sha256)
WHERE e.book_id = %(book_id)s
ORDER BY 1;

-- name: lock_book
SELECT FROM book, pg_advisory_xact_lock(hashtext('entrelinhas.ingest_books')) WHERE book_id = %(book_id)s FOR UPDATE OF book;

-- name: topics
SELECT DISTINCT topic_id FROM occurrence WHERE book_id = %(book_id)s;

-- name: erase_analyses
DELETE FROM analysis WHERE name = ANY(%(names)s::text[]);

-- name: erase_book
WITH gone AS (DELETE FROM book WHERE book_id = %(book_id)s RETURNING sha256)
TABLE gone UNION SELECT sha256 FROM book_edition WHERE book_id = %(book_id)s;

-- name: erase_results
-- Pairs and families mix every book's passages. Workers make them again from those that remain.
WITH touched AS (SELECT graph_id FROM graph JOIN space USING (space_id) WHERE topic_id = ANY(%(topic_ids)s::integer[])),
pairs AS (DELETE FROM neighbourhood WHERE graph_id IN (TABLE touched)),
families AS (DELETE FROM pattern USING mining m WHERE m.mining_id = pattern.mining_id AND m.graph_id IN (TABLE touched))
DELETE FROM graph WHERE %(book_id)s = ANY(book_ids);
