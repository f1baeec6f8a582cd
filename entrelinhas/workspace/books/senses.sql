-- name: has_sense
SELECT EXISTS (
    SELECT FROM sense JOIN topic USING (topic_id) WHERE name = %(topic)s AND word_group = %(group)s AND number = %(number)s
);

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

-- name: has_excluded_sense
SELECT EXISTS (SELECT FROM sense JOIN topic USING (topic_id) WHERE name = %(topic)s AND word_group = %(group)s AND is_excluded);

-- name: forget_count
WITH stale AS (UPDATE space SET senses_generation = NULL WHERE topic_id = (SELECT topic_id FROM topic WHERE name = %(topic)s))
DELETE FROM sense_count USING topic WHERE topic.topic_id = sense_count.topic_id AND name = %(topic)s AND word_group = %(group)s;

-- name: ask_count
INSERT INTO sense_count (topic_id, word_group, asked)
SELECT topic_id, %(group)s, %(into)s FROM topic WHERE name = %(topic)s AND %(into)s > 0;
