-- name: has_excluded_sense
SELECT EXISTS (SELECT FROM sense JOIN topic USING (topic_id) WHERE name = %(topic)s AND word_group = %(group)s AND is_excluded);

-- name: forget_count
WITH stale AS (UPDATE space SET senses_generation = NULL WHERE topic_id = (SELECT topic_id FROM topic WHERE name = %(topic)s))
DELETE FROM sense_count USING topic WHERE topic.topic_id = sense_count.topic_id AND name = %(topic)s AND word_group = %(group)s;

-- name: ask_count
INSERT INTO sense_count (topic_id, word_group, asked)
SELECT topic_id, %(group)s, %(into)s FROM topic WHERE name = %(topic)s AND %(into)s > 0;
