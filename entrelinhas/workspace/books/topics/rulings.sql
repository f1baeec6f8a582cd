-- name: exclude_uses
INSERT INTO excluded_use (topic_id, word_group, use)
SELECT DISTINCT t.topic_id, m.word_group, use
FROM topic t
JOIN topic_terms m ON m.topic = t.name
CROSS JOIN unnest(%(uses)s::text[]) use
WHERE t.name = %(topic)s AND m.word_group = coalesce(%(group)s, m.word_group)
ON CONFLICT DO NOTHING
RETURNING topic_id;

-- name: include_uses
DELETE FROM excluded_use u USING topic t
WHERE t.topic_id = u.topic_id AND t.name = %(topic)s AND u.word_group = coalesce(%(group)s, u.word_group)
    AND u.use = ANY(%(uses)s::text[])
RETURNING u.topic_id;

-- name: rule_sense
UPDATE sense SET is_excluded = %(is_excluded)s
WHERE topic_id = %(topic_id)s AND word_group = %(group)s AND number = %(number)s;

-- name: include_use_of_sense
-- If it was left out with its use, the other senses of that use stay out by themselves.
WITH included AS (
    DELETE FROM excluded_use u USING sense s
    WHERE (s.topic_id, s.word_group, s.number) = (%(topic_id)s, %(group)s, %(number)s)
        AND (u.topic_id, u.word_group, u.use) = (s.topic_id, s.word_group, s.use)
    RETURNING u.use
)
UPDATE sense SET is_excluded = true
WHERE topic_id = %(topic_id)s AND word_group = %(group)s AND number <> %(number)s AND use IN (TABLE included);

-- name: rule_occurrence
INSERT INTO ruling (topic_id, book_id, start_offset, is_excluded)
SELECT topic_id, book_id, start_offset, %(is_excluded)s FROM occurrence
WHERE topic_id = %(topic_id)s AND occurrence_id = %(id)s
ON CONFLICT (topic_id, book_id, start_offset) DO UPDATE SET is_excluded = excluded.is_excluded;
