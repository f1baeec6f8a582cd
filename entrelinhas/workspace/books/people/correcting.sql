-- name: lock_books
-- As a worker that claims one does.
SELECT title, tagger_id IS NOT NULL AS is_tagged FROM book WHERE book_id = ANY(%(book_ids)s) ORDER BY book_id FOR NO KEY UPDATE;

-- name: settle
UPDATE character SET is_settled = true WHERE character_id = ANY(%(ids)s::integer[]);

-- name: read_again
WITH woken AS (SELECT pg_notify('entrelinhas_work', ''))
DELETE FROM narrated_book USING woken WHERE book_id = ANY(%(book_ids)s);
