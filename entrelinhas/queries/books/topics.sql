-- name: topic_ids
SELECT name, topic_id FROM topic ORDER BY name;

-- name: group_names
SELECT DISTINCT topic, word_group FROM topic_terms ORDER BY topic, word_group;

-- name: groups
SELECT * FROM topic_groups WHERE %(topic)s::text IS NULL OR topic = %(topic)s ORDER BY topic, word_group;

-- name: senses
SELECT s.word_group, s.sense, s.use, s.occurrences, s.is_excluded, s.cues, q.before || '[' || q.form || ']' || q.after AS example
FROM senses s
JOIN quotations q ON q.occurrence_id = s.example_id
WHERE s.topic = %(topic)s AND (%(group)s::text IS NULL OR s.word_group = %(group)s)
ORDER BY s.word_group, s.sense;

-- name: uses
SELECT u.word_group, u.use, u.occurrences, u.is_excluded, q.before || '[' || q.form || ']' || q.after AS example
FROM topic_uses u
JOIN quotations q ON q.occurrence_id = u.example_id
WHERE u.topic = %(topic)s AND (%(group)s::text IS NULL OR u.word_group = %(group)s)
ORDER BY u.word_group, u.occurrences DESC, u.use;

-- name: occurrences
SELECT o.occurrence_id, o.word_group, o.use, o.sense, o.in_compound, o.is_excluded, q.before, q.form, q.after,
    q.book, q.part, q.chapter, o.sentence_id
FROM all_occurrences o
JOIN quotations q USING (occurrence_id)
WHERE o.topic = %(topic)s AND (%(group)s::text IS NULL OR o.word_group = %(group)s)
    AND (%(sense)s::integer IS NULL OR o.sense = %(sense)s) AND (%(use)s::text IS NULL OR o.use = %(use)s)
    AND (%(book_ids)s::integer[] IS NULL OR o.book_id = ANY(%(book_ids)s::integer[]))
    AND (%(scope)s::jsonb IS NULL OR word_place(o.sentence_id, o.position) <@ (SELECT word_places(%(scope)s::jsonb)))
ORDER BY CASE WHEN %(sense)s::integer IS NOT NULL THEN -o.typicality END, q.book, o.book_id, o.start_offset
LIMIT %(limit)s;

-- name: suggestions
SELECT * FROM suggestions(%(topic)s, %(group)s) LIMIT %(limit)s;

-- name: absent_terms
SELECT t.text, written_term(t.kind, t.text, nullif(t.pos, '')) AS written
FROM term t
JOIN topic USING (topic_id)
WHERE topic.name = %(topic)s AND (SELECT bool_and(tagger_id IS NOT NULL) FROM book) AND NOT EXISTS (
    SELECT FROM word w
    WHERE w.lexeme_id = ANY(ARRAY(
            SELECT l.lexeme_id FROM lexeme l
            WHERE (l.keys && t.forms OR (t.kind = 'lemma' AND l.lemma = t.text)) AND t.pos IN ('', l.pos)
        ))
        AND t.following = ARRAY(
            SELECT next.modern FROM words next
            WHERE next.sentence_id = w.sentence_id AND next.position BETWEEN w.position + 1 AND w.position + cardinality(t.following)
            ORDER BY next.position
        )
    OFFSET 0
)
ORDER BY written;
