-- name: members
SELECT c.character_id, c.book_id, c.name, c.aliases, c.attributes, c.is_gender_guessed, c.described_as,
    CASE WHEN %(scope)s::jsonb IS NULL THEN c.mentions ELSE (
        SELECT count(*) FROM mention m
        WHERE m.character_id = c.character_id AND word_place(m.sentence_id, m.position) <@ (SELECT word_places(%(scope)s::jsonb))
    ) END AS mentions
FROM characters c
WHERE (%(book_ids)s::integer[] IS NULL OR c.book_id = ANY(%(book_ids)s::integer[]))
    AND (%(character_id)s::bigint IS NULL OR c.character_id = %(character_id)s::bigint)
ORDER BY 8 DESC, c.name, c.character_id;

-- name: leading
SELECT CASE WHEN c.namesakes = 1 THEN c.name ELSE 'character:' || c.character_id END AS written, c.name || ' · ' || b.title AS who
FROM (SELECT character_id, book_id, name, mentions, count(*) OVER (PARTITION BY lower(name)) AS namesakes FROM characters) c
JOIN books b USING (book_id)
ORDER BY c.mentions DESC, c.character_id
LIMIT %(most)s;
