-- name: count_pending
SELECT count(*) FROM backlog WHERE stage = %(stage)s;

-- name: claim
SELECT subject.{key}
FROM backlog
JOIN {table} subject ON subject.{key} = backlog.subject_id
WHERE backlog.stage = %(stage)s
ORDER BY {order}
LIMIT %(limit)s
FOR NO KEY UPDATE OF subject SKIP LOCKED;

-- name: claim_essay
-- The same, on the table itself, whose index gives the next rows of a backlog of any length without a sort.
SELECT essay_id
FROM essay subject
WHERE is_pending AND is_current AND prompt_id IS NOT NULL
    AND NOT EXISTS (SELECT FROM failure WHERE stage = %(stage)s AND subject_id = subject.essay_id AND is_set_aside)
ORDER BY {order}
LIMIT %(limit)s
FOR NO KEY UPDATE SKIP LOCKED;

-- name: lease
WITH waiting AS MATERIALIZED (SELECT subject_id FROM backlog WHERE stage = %(stage)s ORDER BY subject_id)
SELECT subject_id FROM waiting
WHERE pg_try_advisory_xact_lock(hashtext('entrelinhas.' || %(stage)s), subject_id)
LIMIT %(limit)s;

-- name: still_pending
SELECT subject_id FROM backlog WHERE stage = %(stage)s AND subject_id = ANY(%(ids)s::integer[]) ORDER BY subject_id;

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
