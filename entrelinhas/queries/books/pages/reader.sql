-- name: book
SELECT book_id, title, author, year, metadata FROM books WHERE book_id = %(book_id)s::bigint;

-- name: chapters
SELECT min(position) AS first, max(position) AS last, max(part) AS part, max(chapter) AS chapter
FROM sentences
WHERE book_id = %(book_id)s
GROUP BY division
ORDER BY 1;

-- name: position_of
SELECT (SELECT position FROM sentences WHERE book_id = %(book_id)s AND sentence_id = %(sentence_id)s::bigint);

-- name: sentences
SELECT sentence_id, text, start_offset, paragraph, is_heading
FROM sentences
WHERE book_id = %(book_id)s AND position BETWEEN %(first)s AND %(last)s
ORDER BY position;

-- name: marks
WITH counted AS MATERIALIZED (
    SELECT occurrence_id, word_group, word_place(sentence_id, position) AS place, length
    FROM occurrences
    WHERE topic = %(topic)s AND book_id = %(book_id)s AND sentence_id BETWEEN %(first_id)s AND %(last_id)s
),
families AS MATERIALIZED (
    SELECT p.pattern_id, p.size, coalesce(l.name, p.template) AS label
    FROM patterns p
    LEFT JOIN pattern_labels l USING (pattern_id)
    WHERE p.topic = %(topic)s AND p.unit = 'window' AND p.size = %(size)s AND l.is_hidden IS NOT TRUE
),
spans (kind, first_place, last_place, label, pattern_id) AS (
    SELECT 'word', place, place + length - 1, word_group, NULL::integer FROM counted
    UNION ALL
    SELECT 'pattern', c.place - f.size / 2, c.place + c.length - 1 + f.size / 2, f.label, f.pattern_id
    FROM counted c
    JOIN pattern_member USING (occurrence_id)
    JOIN families f USING (pattern_id)
    UNION ALL
    SELECT 'speech', t.first_place, t.last_place, said.speaker, NULL
    FROM stretch t
    JOIN speeches said ON (said.book_id, said.number) = (t.book_id, t.speech_number)
    WHERE t.book_id = %(book_id)s AND t.last_place >= word_place(%(first_id)s, 0) AND t.first_place < word_place(%(last_id)s + 1, 0)
    UNION ALL
    SELECT 'hit', place, place + %(length)s - 1, NULL, NULL FROM word_place(%(sentence_id)s::integer, %(position)s::integer) place
)
SELECT kind, opening.start, closing.stop, label, pattern_id
FROM spans
CROSS JOIN LATERAL (
    SELECT s.start_offset + w.start_offset FROM word w JOIN sentence s USING (sentence_id)
    WHERE w.sentence_id = (first_place / 65536)::integer AND w.position = (first_place %% 65536)::integer
    OFFSET 0
) opening (start)
CROSS JOIN LATERAL (
    SELECT s.start_offset + w.start_offset + length(w.form) FROM words w JOIN sentence s USING (sentence_id)
    WHERE w.sentence_id = (last_place / 65536)::integer AND w.position = (last_place %% 65536)::integer
    OFFSET 0
) closing (stop)
ORDER BY opening.start;

-- name: likeliest_topic
SELECT (
    SELECT t.name FROM topic t
    ORDER BY EXISTS (SELECT FROM occurrence o WHERE o.topic_id = t.topic_id AND o.sentence_id = %(sentence_id)s::bigint) DESC,
        EXISTS (SELECT FROM occurrence o WHERE %(words)s::text[] <> '{}' AND o.topic_id = t.topic_id AND lower(o.form) = ANY(%(words)s)) DESC,
        t.topic_id
    LIMIT 1
);

-- name: targets_in
SELECT occurrence_id, form, is_excluded FROM all_occurrences WHERE sentence_id = %(sentence_id)s AND topic = %(topic)s ORDER BY position;
