-- name: is_pending
SELECT EXISTS (SELECT FROM backlog WHERE stage = ANY(%(stages)s::text[]));

-- name: count_pending
SELECT count(*) FROM backlog WHERE stage = %(stage)s;

-- name: claim
SELECT subject.{key}
FROM backlog
JOIN {table} subject ON subject.{key} = backlog.subject_id
WHERE backlog.stage = %(stage)s
ORDER BY subject.{key}
LIMIT %(limit)s
FOR NO KEY UPDATE OF subject SKIP LOCKED;

-- name: lease
WITH waiting AS MATERIALIZED (SELECT subject_id FROM backlog WHERE stage = %(stage)s ORDER BY subject_id)
SELECT subject_id FROM waiting
WHERE pg_try_advisory_xact_lock(hashtext('entrelinhas.' || %(stage)s), subject_id)
LIMIT %(limit)s;

-- name: still_pending
SELECT subject_id FROM backlog WHERE stage = %(stage)s AND subject_id = ANY(%(ids)s::integer[]) ORDER BY subject_id;

-- name: forget_failures
DELETE FROM failure WHERE stage = %(stage)s AND subject_id = ANY(%(ids)s::integer[]);

-- name: record_failure
INSERT INTO failure (stage, subject_id, attempts, error) VALUES (%(stage)s, %(id)s, 1, %(error)s)
ON CONFLICT (stage, subject_id) DO UPDATE
SET attempts = failure.attempts + 1, is_set_aside = failure.attempts + 1 >= %(attempts)s,
    error = excluded.error, failed_at = now()
RETURNING is_set_aside;
