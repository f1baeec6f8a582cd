-- name: has_sense
SELECT EXISTS (
    SELECT FROM sense JOIN topic USING (topic_id) WHERE name = %(topic)s AND word_group = %(group)s AND number = %(number)s
);
