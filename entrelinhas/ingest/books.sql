-- name: add
INSERT INTO book (sha256, source, text, title)
SELECT %(sha256)s, %(source)s, %(text)s, %(title)s
WHERE NOT EXISTS (SELECT FROM book WHERE sha256 = %(sha256)s)
ON CONFLICT DO NOTHING
RETURNING book_id;

-- name: find
SELECT book_id, loaded_description, jsonb_build_array(title, author, year, movement, metadata) AS description
FROM book
WHERE sha256 = %(sha256)s;

-- name: describe
UPDATE book SET
    title = coalesce(%(fields)s ->> 'title', title),
    author = CASE WHEN %(fields)s ? 'author' THEN %(fields)s ->> 'author' ELSE author END,
    year = CASE WHEN %(fields)s ? 'year' THEN (%(fields)s ->> 'year')::integer ELSE year END,
    movement = CASE WHEN %(fields)s ? 'movement' THEN %(fields)s ->> 'movement' ELSE movement END,
    metadata = jsonb_strip_nulls(metadata || %(extras)s)
WHERE book_id = %(book_id)s AND %(fields)s <> '{}';

-- name: remember
UPDATE book SET loaded_description = loaded_description || %(listed)s
WHERE book_id = %(book_id)s AND NOT loaded_description @> %(listed)s;
