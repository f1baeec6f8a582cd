-- name: missing
SELECT u.space_id, u.occurrence_id, u.sentence_id, o.position, o.length, s.model_id, s.layer, s.pooling
FROM unembedded u
JOIN occurrence o USING (occurrence_id)
JOIN space s USING (space_id)
WHERE u.sentence_id = ANY(%(ids)s)
ORDER BY u.space_id, u.occurrence_id;
