-- name: requests
SELECT r.lemma_request_id, t.name AS topic, s.generation
FROM lemma_request r
JOIN space s USING (space_id)
JOIN topic t USING (topic_id)
WHERE r.lemma_request_id = ANY(%(ids)s::integer[]);

-- name: finish
UPDATE lemma_request SET generation = %(generation)s WHERE lemma_request_id = %(lemma_request_id)s;
