-- name: hold
SELECT tagger_id IS NOT NULL FROM book WHERE book_id = %(book_id)s FOR NO KEY UPDATE;

-- name: forget
DELETE FROM corrected_chapter WHERE book_id = %(book_id)s;

-- name: add
INSERT INTO corrected_chapter (book_id, start_offset, part, chapter) VALUES (%(book_id)s, %(start_offset)s, %(part)s, %(chapter)s);
