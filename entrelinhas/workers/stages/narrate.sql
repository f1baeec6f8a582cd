-- name: rulings
SELECT r.start_offset, r.is_speech, c.character_id
FROM speech_ruling r
LEFT JOIN characters c USING (character_id)
WHERE r.book_id = %(book_id)s
ORDER BY r.start_offset;

-- name: forget
WITH speeches AS (DELETE FROM speech WHERE book_id = %(book_id)s)
DELETE FROM stretch WHERE book_id = %(book_id)s;

-- name: finish
-- Topics may have characters as targets, and a word's use depends on the voice.
WITH done AS (INSERT INTO narrated_book (book_id, sentence_id) VALUES (%(book_id)s, %(sentence_id)s)),
uses AS (UPDATE occurrence SET is_told = false WHERE book_id = %(book_id)s)
UPDATE book SET matched_revision = NULL WHERE book_id = %(book_id)s;

-- name: scoped_spaces
SELECT DISTINCT space_id FROM graph WHERE scope IS NOT NULL;
