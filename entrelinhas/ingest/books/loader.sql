-- name: lock
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.ingest_books'));

-- name: same_text
SELECT book_id, source FROM book WHERE sha256 = %(sha256)s;

-- name: move
UPDATE book SET source = %(source)s WHERE sha256 = %(sha256)s;

-- name: add
INSERT INTO book (sha256, source, text, title, sketch, turn)
VALUES (%(sha256)s, %(source)s, %(text)s, %(title)s, %(sketch)s, %(turn)s)
RETURNING book_id;

-- name: add_edition
INSERT INTO book_edition (sha256, book_id, source, original, dropped)
VALUES (%(sha256)s, %(book_id)s, %(source)s, %(original)s, %(dropped)s)
ON CONFLICT (sha256) DO UPDATE SET book_id = excluded.book_id WHERE book_edition.book_id <> excluded.book_id;

-- name: find
SELECT jsonb_build_object(
    'title', title, 'author', author, 'year', year, 'movement', movement, 'metadata', metadata
) AS description, loaded_description
FROM book
WHERE book_id = %(book_id)s;

-- name: remember
UPDATE book SET loaded_description = loaded_description || %(listed)s
WHERE book_id = %(book_id)s AND NOT loaded_description @> %(listed)s;

-- name: title
SELECT title FROM book WHERE book_id = %(book_id)s;
