-- name: sharing
SELECT book_id, title, source, sketch FROM book WHERE sketch && %(sketch)s::integer[];

-- name: from_source
SELECT book_id, source, text FROM book WHERE source = %(source)s;

-- name: length
SELECT length(text) FROM book WHERE book_id = %(book_id)s;

-- name: text
SELECT text FROM book WHERE book_id = %(book_id)s FOR NO KEY UPDATE;

-- name: anchors
SELECT start_offset FROM ruling WHERE book_id = %(book_id)s
UNION
SELECT start_offset FROM sense_member WHERE book_id = %(book_id)s
UNION
SELECT start_offset FROM mention_ruling WHERE book_id = %(book_id)s
UNION
SELECT start_offset FROM speech_ruling WHERE book_id = %(book_id)s
UNION
SELECT start_offset FROM corrected_chapter WHERE book_id = %(book_id)s
UNION
SELECT start_offset FROM label_anchor JOIN book USING (book_id, sha256) WHERE book_id = %(book_id)s;

-- name: move_anchors
-- Each array() reads all the deleted rows before the first is put back, so that keys cannot collide.
WITH moved (start_offset, new_offset) AS (SELECT * FROM unnest(%(old)s::integer[], %(new)s::integer[])),
rulings AS (DELETE FROM ruling WHERE book_id = %(book_id)s RETURNING ruling),
members AS (DELETE FROM sense_member WHERE book_id = %(book_id)s RETURNING sense_member),
mentions AS (DELETE FROM mention_ruling WHERE book_id = %(book_id)s RETURNING mention_ruling),
speeches AS (DELETE FROM speech_ruling WHERE book_id = %(book_id)s RETURNING speech_ruling),
chapters AS (DELETE FROM corrected_chapter WHERE book_id = %(book_id)s RETURNING corrected_chapter),
divided AS (
    INSERT INTO corrected_chapter
    SELECT book_id, new_offset, part, chapter FROM unnest(ARRAY(TABLE chapters)) JOIN moved USING (start_offset)
),
mentioned AS (
    INSERT INTO mention_ruling
    SELECT book_id, new_offset, character_id FROM unnest(ARRAY(TABLE mentions)) JOIN moved USING (start_offset)
),
spoken AS (
    INSERT INTO speech_ruling
    SELECT book_id, new_offset, is_speech, character_id
    FROM unnest(ARRAY(TABLE speeches)) JOIN moved USING (start_offset)
),
ruled AS (
    INSERT INTO ruling
    SELECT (jsonb_populate_record(r, jsonb_build_object('start_offset', new_offset))).*
    FROM unnest(ARRAY(TABLE rulings)) r JOIN moved USING (start_offset)
)
INSERT INTO sense_member
SELECT (jsonb_populate_record(m, jsonb_build_object('start_offset', new_offset))).*
FROM unnest(ARRAY(TABLE members)) m JOIN moved USING (start_offset);

-- name: move_labels
WITH anchors AS (
    DELETE FROM label_anchor a USING book b
    WHERE b.book_id = %(book_id)s AND (a.book_id, a.sha256) = (b.book_id, b.sha256)
    RETURNING label_id, start_offset
)
INSERT INTO label_anchor (label_id, book_id, sha256, start_offset)
SELECT label_id, %(book_id)s, %(sha256)s, new_offset
FROM anchors
JOIN unnest(%(old)s::integer[], %(new)s::integer[]) moved (start_offset, new_offset) USING (start_offset);

-- name: replace
WITH woken AS (SELECT pg_notify('entrelinhas_work', ''))
UPDATE book SET text = %(text)s, sha256 = %(sha256)s, sketch = %(sketch)s, tagger_id = NULL
FROM woken
WHERE book_id = %(book_id)s;

-- name: describe
UPDATE book SET
    title = coalesce(%(fields)s ->> 'title', title),
    author = CASE WHEN %(fields)s ? 'author' THEN %(fields)s ->> 'author' ELSE author END,
    year = CASE WHEN %(fields)s ? 'year' THEN (%(fields)s ->> 'year')::integer ELSE year END,
    movement = CASE WHEN %(fields)s ? 'movement' THEN %(fields)s ->> 'movement' ELSE movement END,
    metadata = jsonb_strip_nulls(metadata || %(extras)s)
WHERE book_id = %(book_id)s AND %(fields)s <> '{}';
