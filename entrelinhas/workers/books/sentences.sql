-- name: sentences
SELECT s.sentence_id, s.text, w.offsets, w.forms, w.tags
FROM sentence s
CROSS JOIN LATERAL (
    SELECT array_agg(start_offset) AS offsets, array_agg(form) AS forms, array_agg(pos) AS tags
    FROM (SELECT start_offset, form, pos FROM words WHERE sentence_id = s.sentence_id ORDER BY position) ordered
) w
WHERE s.sentence_id = ANY(%(ids)s::integer[])
ORDER BY s.sentence_id;
