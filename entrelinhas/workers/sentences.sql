-- name: sentences
SELECT s.sentence_id, s.text, w.starts, w.forms, w.tags
FROM sentence s
CROSS JOIN LATERAL (
    SELECT array_agg(start_offset ORDER BY position) AS starts, array_agg(form ORDER BY position) AS forms,
        array_agg(pos ORDER BY position) AS tags
    FROM words
    WHERE sentence_id = s.sentence_id
) w
WHERE s.sentence_id = ANY(%(ids)s::integer[]);
