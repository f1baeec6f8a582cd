-- name: terms
SELECT word_group, array_agg(written_term(kind, text, pos) ORDER BY text) FROM topic_terms WHERE topic = %(topic)s GROUP BY 1 ORDER BY 1;

-- name: tallies
-- A sense that is all of its use would only repeat it, unless it is left out by itself.
WITH found AS MATERIALIZED (
    SELECT o.occurrence_id, o.word_group, o.use, s.number AS sense, m.typicality,
        o.occurrence_id <@ (SELECT excluded_occurrences()) AS is_excluded
    FROM occurrence o
    LEFT JOIN (sense_member m JOIN sense s USING (sense_id, topic_id)) USING (topic_id, book_id, start_offset, word_group)
    WHERE o.topic_id = (SELECT topic_id FROM topic WHERE name = %(topic)s)
        AND (%(speech)s::text IS NULL OR (word_place(o.sentence_id, o.position) <@ (SELECT speech_places())) = (%(speech)s = 'speech'))
),
counted AS (
    SELECT word_group, use, sense, count(*) AS passages, count(*) FILTER (WHERE is_excluded) AS excluded,
        (array_agg(occurrence_id ORDER BY typicality DESC NULLS LAST, occurrence_id))[1] AS occurrence_id
    FROM found
    GROUP BY GROUPING SETS ((word_group, use), (word_group, sense))
    HAVING use IS NOT NULL OR sense IS NOT NULL
),
own AS (
    SELECT *, count(*) OVER (PARTITION BY word_group, use) AS in_use
    FROM sense
    WHERE topic_id = (SELECT topic_id FROM topic WHERE name = %(topic)s)
)
SELECT c.word_group, coalesce(c.use, s.use) AS use, c.sense, s.cues::text AS cues,
    coalesce(s.is_excluded, false) OR EXISTS (
        SELECT FROM excluded_use u JOIN topic t USING (topic_id)
        WHERE (t.name, u.word_group, u.use) = (%(topic)s, c.word_group, coalesce(c.use, s.use))
    ) AS is_excluded,
    c.passages, c.excluded, c.occurrence_id, q.before, q.form, q.after
FROM counted c
LEFT JOIN own s ON (s.word_group, s.number) = (c.word_group, c.sense)
JOIN quotations q USING (occurrence_id)
WHERE c.sense IS NULL OR s.in_use > 1 OR s.use IS NULL OR s.is_excluded
ORDER BY c.word_group, max(c.passages) OVER (PARTITION BY c.word_group, coalesce(c.use, s.use)) DESC, 2, c.sense NULLS FIRST;

-- name: passages
WITH chosen AS MATERIALIZED (
    SELECT o.occurrence_id, o.use, o.is_excluded, b.author, b.year, count(*) OVER () AS total,
        row_number() OVER (
            ORDER BY CASE WHEN %(sense)s::bigint IS NOT NULL THEN -o.typicality END, b.year, b.title, o.book_id, o.start_offset
        ) AS turn
    FROM all_occurrences o
    JOIN books b USING (book_id)
    WHERE o.topic = %(topic)s AND o.word_group = coalesce(%(group)s, o.word_group) AND (o.is_excluded OR NOT %(excluded)s)
        AND (%(use)s::text IS NULL OR o.use = %(use)s) AND (%(sense)s::bigint IS NULL OR o.sense = %(sense)s)
        AND (%(speech)s::text IS NULL OR (word_place(o.sentence_id, o.position) <@ (SELECT speech_places())) = (%(speech)s = 'speech'))
    ORDER BY turn
    LIMIT %(limit)s OFFSET %(offset)s
)
SELECT c.occurrence_id, c.total, q.word_group, c.use, c.is_excluded, q.before, q.form, q.after, q.sentence, q.book, c.author,
    c.year, q.part, q.chapter
FROM chosen c
JOIN quotations q USING (occurrence_id)
ORDER BY c.turn;

-- name: place
SELECT topic, book_id, sentence_id, position, length FROM all_occurrences WHERE occurrence_id = %(occurrence_id)s::bigint;

-- name: thresholds
SELECT floor, threshold AS "default" FROM graphs
WHERE topic = %(topic)s AND size = %(size)s AND threshold IS NOT NULL AND CASE
    WHEN %(speech)s::text IS NULL THEN is_default
    ELSE book_ids IS NULL AND measure = 'cosine' AND scope = jsonb_build_object('speech', ARRAY[%(speech)s::text])
END
ORDER BY graph_id
LIMIT 1;

-- name: family_holding
SELECT pattern_id FROM pattern JOIN pattern_member USING (pattern_id)
WHERE mining_id = %(mining_id)s AND occurrence_id = ANY(%(ids)s::bigint[])
GROUP BY pattern_id
ORDER BY count(*) DESC, rank
LIMIT 1;

-- name: family
SELECT p.*, l.name, l.is_hidden, m.threshold, (
    SELECT count(DISTINCT book_id) FROM pattern_member JOIN occurrence USING (occurrence_id) WHERE pattern_id = p.pattern_id
) AS books
FROM all_patterns p
JOIN minings m USING (mining_id)
LEFT JOIN mining_labels(%(mining_id)s) l USING (pattern_id)
WHERE pattern_id = %(pattern_id)s;
