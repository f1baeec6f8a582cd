-- name: known
SELECT c.character_id, c.book_id, b.title AS book, c.name, c.aliases, c.attributes
FROM characters c
JOIN books b USING (book_id)
WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[])
ORDER BY c.mentions DESC, c.character_id;

-- name: listing
-- With a scope, only the mentions in it count.
WITH scoped AS (
    SELECT character_id, count(*)::integer AS mentions FROM mention
    WHERE %(scope)s::jsonb IS NOT NULL AND word_place(sentence_id, position) <@ (SELECT word_places(%(scope)s::jsonb))
    GROUP BY character_id
),
spoken AS (SELECT character_id, count(*) AS speeches FROM speech WHERE character_id IS NOT NULL GROUP BY character_id)
SELECT c.character_id, c.book_id, b.title AS book, c.name, coalesce(scoped.mentions, c.mentions) AS mentions,
    coalesce(spoken.speeches, 0) AS speeches, array_to_string(array_remove(c.aliases, c.name), ', ') AS aliases,
    (
        SELECT string_agg(key || '=' || value || CASE WHEN key = 'gender' AND c.is_gender_guessed THEN '?' ELSE '' END, ', ' ORDER BY key)
        FROM jsonb_each_text(c.attributes)
    ) AS attributes,
    array_to_string(c.described_as, ', ') AS described_as
FROM characters c
JOIN books b USING (book_id)
LEFT JOIN scoped USING (character_id)
LEFT JOIN spoken USING (character_id)
WHERE (%(ids)s::integer[] IS NULL OR c.character_id = ANY(%(ids)s::integer[]))
    AND (%(book_ids)s::integer[] IS NULL OR c.book_id = ANY(%(book_ids)s::integer[]))
    AND (%(scope)s::jsonb IS NULL OR scoped.mentions > 0)
ORDER BY b.title, c.book_id, 5 DESC, c.name
LIMIT %(limit)s;

-- name: mentions
SELECT last_words(left(s.text, m.start_offset - s.start_offset), 50) AS before, m.form,
    first_words(substr(s.text, m.start_offset - s.start_offset + length(m.form) + 1), 50) AS after,
    s.part, s.chapter, m.sentence_id, m.position
FROM mentions m
JOIN sentences s USING (sentence_id)
WHERE m.character_id = %(character_id)s
    AND (%(scope)s::jsonb IS NULL OR word_place(m.sentence_id, m.position) <@ (SELECT word_places(%(scope)s::jsonb)))
ORDER BY m.start_offset
LIMIT %(limit)s;

-- name: speech_by_book
SELECT b.book_id, b.title AS book, t.words, t.spoken_words, t.spoken_words::float8 / nullif(t.words, 0) AS spoken_share,
    t.speeches, t.with_speaker, t.by_characters, t.with_speaker::float8 / nullif(t.speeches, 0) AS speaker_share
FROM (
    SELECT book_id, sum(words)::bigint AS words, coalesce(sum(words) FILTER (WHERE speech_number IS NOT NULL), 0)::bigint AS spoken_words,
        count(speech_number) AS speeches, count(s.speaker) AS with_speaker, count(s.character_id) AS by_characters
    FROM (
        SELECT book_id, speech_number, speech_number AS number, sum(word_count) AS words
        FROM stretches
        WHERE (%(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[]))
            AND (%(scope)s::jsonb IS NULL OR first_place <@ (SELECT word_places(%(scope)s::jsonb)))
        GROUP BY book_id, speech_number
    ) turns
    LEFT JOIN speeches s USING (book_id, number)
    GROUP BY book_id
) t
JOIN books b USING (book_id)
ORDER BY b.year, b.title, b.book_id;

-- name: speeches
SELECT shown.sentence_id, shown.speaker, shown.basis, shown.text, shown.book, own.part, own.chapter
FROM (
    SELECT s.*, b.title AS book
    FROM speeches s
    JOIN books b USING (book_id)
    WHERE (%(book_ids)s::integer[] IS NULL OR s.book_id = ANY(%(book_ids)s::integer[]))
        AND (%(scope)s::jsonb IS NULL OR (s.book_id, s.number) IN (
            SELECT book_id, speech_number FROM stretch WHERE first_place <@ (SELECT word_places(%(scope)s::jsonb))
        ))
        AND (%(sentence_ids)s::integer[] IS NULL OR (s.book_id, s.number) IN (
            SELECT t.book_id, t.speech_number FROM sentence e JOIN stretch t USING (book_id)
            WHERE e.sentence_id = ANY(%(sentence_ids)s::integer[])
                AND t.first_place <= word_place(e.sentence_id, e.token_count) AND word_place(e.sentence_id, 0) <= t.last_place
        ))
    ORDER BY b.title, s.book_id, s.number
    LIMIT %(limit)s
) shown
JOIN sentences own USING (sentence_id)
ORDER BY shown.book, shown.book_id, shown.number;
