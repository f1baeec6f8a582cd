-- name: aliases
SELECT a.key, a.character_id, c.is_settled FROM alias a JOIN character c USING (character_id) WHERE a.book_id = %(book_id)s;

-- name: forget
WITH mentions AS (DELETE FROM mention WHERE book_id = %(book_id)s)
DELETE FROM alias a USING character c WHERE a.book_id = %(book_id)s AND c.character_id = a.character_id AND NOT c.is_settled;

-- name: add
INSERT INTO character (book_id, name) VALUES (%(book_id)s, %(name)s) RETURNING character_id;

-- name: drop_unfound
DELETE FROM character
WHERE book_id = %(book_id)s AND NOT is_settled AND character_id NOT IN (SELECT character_id FROM alias WHERE book_id = %(book_id)s);

-- name: rulings
SELECT start_offset, character_id FROM mention_ruling WHERE book_id = %(book_id)s ORDER BY start_offset;

-- name: removed
SELECT character_id FROM character WHERE book_id = %(book_id)s AND is_removed;

-- name: characters
SELECT character_id FROM character WHERE book_id = %(book_id)s;

-- name: describe
UPDATE character
SET name = CASE WHEN is_settled THEN name ELSE %(name)s END, mentions = %(mentions)s, guessed_gender = %(gender)s,
    described_as = %(nouns)s::text[]
WHERE character_id = %(character_id)s;
