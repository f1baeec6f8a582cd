-- name: finish
-- The last few batches of each stage are kept, for its rate.
WITH forgiven AS (DELETE FROM failure WHERE stage = %(stage)s AND subject_id = ANY(%(ids)s::integer[])),
old AS (
    DELETE FROM batch WHERE batch_id IN (
        SELECT batch_id FROM batch
        WHERE batch_id IN (SELECT batch_id FROM batch WHERE stage = %(stage)s ORDER BY batch_id DESC OFFSET 20)
        FOR UPDATE SKIP LOCKED
    )
)
INSERT INTO batch (stage, row_count, seconds) VALUES (%(stage)s, cardinality(%(ids)s::integer[]), %(seconds)s);

-- name: record_failure
INSERT INTO failure (stage, subject_id, attempts, error) VALUES (%(stage)s, %(id)s, 1, %(error)s)
ON CONFLICT (stage, subject_id) DO UPDATE
SET attempts = failure.attempts + 1, is_set_aside = failure.attempts + 1 >= %(attempts)s,
    error = excluded.error, failed_at = now()
RETURNING is_set_aside;

-- name: forgive
UPDATE failure SET attempts = 0 WHERE stage = %(stage)s AND subject_id = ANY(%(ids)s::integer[]) AND NOT is_set_aside;
