-- name: request_lemmas
INSERT INTO lemma_request (space_id)
SELECT space_id FROM spaces WHERE topic = %(topic)s AND is_default AND space_id NOT IN (SELECT space_id FROM lemma_request)
ON CONFLICT DO NOTHING;
