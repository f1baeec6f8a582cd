-- name: missing
SELECT u.space_id, u.occurrence_id, u.sentence_id, o.position, o.length, s.model_id, s.layer, s.pooling
FROM unembedded u
JOIN occurrence o USING (occurrence_id)
JOIN space s USING (space_id)
WHERE u.sentence_id = ANY(%(ids)s)
ORDER BY u.space_id, u.occurrence_id;

-- name: fillers
SELECT DISTINCT o.occurrence_id, o.sentence_id, r.filler_position AS position
FROM occurrence o
CROSS JOIN relations_at(o.sentence_id, o.position, o.length) r
JOIN lexeme l USING (lexeme_id)
WHERE o.occurrence_id = ANY(%(ids)s::integer[]) AND has_meaning(l.pos);
