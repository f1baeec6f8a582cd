-- name: edit
UPDATE character SET name = coalesce(%(name)s, name), attributes = attributes || %(changes)s
WHERE character_id = ANY(%(ids)s);

-- name: add
INSERT INTO character (book_id, name, is_settled) VALUES (%(book_id)s, %(name)s, true) RETURNING character_id;

-- name: restore
-- Also finds one that is there already, so that adding it twice changes nothing.
UPDATE character SET is_removed = false, is_settled = true
WHERE character_id = (
    SELECT character_id FROM character c
    WHERE book_id = %(book_id)s
        AND (name = %(name)s OR character_id = (SELECT character_id FROM alias WHERE (book_id, key) = (%(book_id)s, %(key)s)))
    ORDER BY is_removed DESC, character_id
    LIMIT 1
)
RETURNING character_id;

-- name: remove
UPDATE character SET is_removed = true WHERE character_id = ANY(%(ids)s);

-- name: give_alias
INSERT INTO alias (book_id, key, text, character_id) VALUES (%(book_id)s, %(key)s, %(text)s, %(id)s)
ON CONFLICT (book_id, key) DO UPDATE SET character_id = excluded.character_id;

-- name: absorb
WITH aliases AS (UPDATE alias SET character_id = %(kept)s WHERE character_id = %(gone)s),
mentions AS (UPDATE mention_ruling SET character_id = %(kept)s WHERE character_id = %(gone)s),
speeches AS (UPDATE speech_ruling SET character_id = %(kept)s WHERE character_id = %(gone)s),
terms AS (
    UPDATE character_term SET character_id = %(kept)s
    WHERE character_id = %(gone)s AND topic_id NOT IN (SELECT topic_id FROM character_term WHERE character_id = %(kept)s)
)
UPDATE character SET attributes = (SELECT attributes FROM character WHERE character_id = %(gone)s) || attributes
WHERE character_id = %(kept)s;

-- name: delete
DELETE FROM character WHERE character_id = %(gone)s;

-- name: rename_after_split
-- A character whose name has left with an alias takes its commonest remaining one.
UPDATE character c
SET name = coalesce((
    SELECT a.text FROM alias a
    WHERE a.character_id = c.character_id
    ORDER BY (SELECT count(*) FROM mention m WHERE m.character_id = c.character_id AND m.form = a.text) DESC, a.text
    LIMIT 1
), name)
WHERE character_id = %(id)s
    AND EXISTS (SELECT FROM alias a WHERE a.book_id = c.book_id AND a.text = c.name AND a.character_id <> c.character_id);

-- name: take_mentions
INSERT INTO mention_ruling (book_id, start_offset, character_id)
SELECT book_id, start_offset, %(new)s FROM mention
WHERE character_id = %(old)s AND word_place(sentence_id, position) <@ (SELECT word_places(%(scope)s::jsonb))
ON CONFLICT (book_id, start_offset) DO UPDATE SET character_id = excluded.character_id;

-- name: take_words
INSERT INTO mention_ruling (book_id, start_offset, character_id)
SELECT s.book_id, s.start_offset + w.start_offset, %(new)s
FROM word w
JOIN sentence s USING (sentence_id)
WHERE w.lexeme_id = ANY(ARRAY(SELECT lexeme_id FROM lexeme WHERE keys @> ARRAY[%(word)s::text] AND modern = %(word)s))
    AND s.book_id = %(book_id)s
    AND (%(scope)s::jsonb IS NULL OR word_place(w.sentence_id, w.position) <@ (SELECT word_places(%(scope)s::jsonb)))
ON CONFLICT (book_id, start_offset) DO UPDATE SET character_id = excluded.character_id;
