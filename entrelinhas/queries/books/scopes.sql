-- name: attributes
SELECT DISTINCT key, value FROM characters, jsonb_each_text(attributes) ORDER BY key, value;

-- name: headings
SELECT DISTINCT coalesce(CASE %(facet)s::text WHEN 'part' THEN part ELSE chapter END, 'unknown')
FROM stretches
WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[])
ORDER BY 1;

-- name: speakers
SELECT written, speaker
FROM (
    SELECT book_id, unnest(aliases || name), name FROM characters
    UNION ALL
    SELECT DISTINCT book_id, description, description FROM speech WHERE description IS NOT NULL
) known (book_id, written, speaker)
WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[]);

-- name: has_words
SELECT NOT isempty(word_places(%(scope)s::jsonb));
