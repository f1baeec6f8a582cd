-- name: take
WITH taken AS (DELETE FROM score_request WHERE score_request_id = ANY(%(ids)s) RETURNING model_id, essay_id)
SELECT model_id, array_agg(essay_id) FROM taken GROUP BY model_id;
