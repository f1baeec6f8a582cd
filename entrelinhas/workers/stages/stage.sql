-- name: is_pending
SELECT EXISTS (SELECT FROM backlog WHERE stage = ANY(%(stages)s::text[]));

-- name: count_pending
SELECT count(*) FROM backlog WHERE stage = %(stage)s;

-- name: still_pending
SELECT subject_id FROM backlog WHERE stage = %(stage)s AND subject_id = ANY(%(ids)s::integer[]) ORDER BY subject_id;

-- name: essays_still_pending
-- By key: after a large load, stale statistics would have Postgres read the whole index of pending essays instead.
WITH asked AS MATERIALIZED (SELECT essay_id, is_due FROM essay_queue WHERE essay_id = ANY(%(ids)s::integer[]))
SELECT essay_id FROM asked
WHERE is_due AND NOT EXISTS (SELECT FROM failure WHERE stage = %(stage)s AND subject_id = essay_id AND is_set_aside)
ORDER BY essay_id;

-- name: next_rows
SELECT subject.{key}
FROM backlog
JOIN {table} subject ON subject.{key} = backlog.subject_id
WHERE backlog.stage = %(stage)s
    AND backlog.subject_id BETWEEN %(first)s AND %(last)s AND subject.{key} BETWEEN %(first)s AND %(last)s
    AND backlog.subject_id NOT IN (SELECT subject_id FROM failure WHERE stage = %(stage)s AND is_suspect)
ORDER BY {order}
LIMIT %(limit)s
FOR NO KEY UPDATE OF subject SKIP LOCKED;

-- name: next_essays
-- The same, straight from the index, which gives the next rows of a backlog of any length without a sort.
SELECT essay_id
FROM essay_queue subject
WHERE is_due AND essay_id NOT IN (SELECT subject_id FROM failure WHERE stage = %(stage)s AND (is_set_aside OR is_suspect))
ORDER BY {order}
LIMIT %(limit)s
FOR NO KEY UPDATE SKIP LOCKED;

-- name: next_unleased
SELECT subject_id FROM backlog
WHERE stage = %(stage)s AND NOT is_held(%(stage)s, subject_id)
    AND subject_id NOT IN (SELECT subject_id FROM failure WHERE stage = %(stage)s AND is_suspect)
ORDER BY subject_id
LIMIT %(limit)s;

-- name: suspects
-- They take turns, so that the healthy ones among them are done before any is set aside.
SELECT subject_id FROM failure
WHERE stage = %(stage)s AND is_suspect AND NOT is_set_aside
    AND subject_id NOT IN (SELECT unnest(held_ids) FROM worker WHERE held_stage = %(stage)s)
ORDER BY attempts, failed_at, subject_id;

-- name: lock
SELECT {key} FROM {table} WHERE {key} = ANY(%(ids)s::integer[]) FOR NO KEY UPDATE SKIP LOCKED;

-- name: lease
SELECT id FROM unnest(%(ids)s::integer[]) id WHERE pg_try_advisory_xact_lock(hashtext('entrelinhas.' || %(stage)s), id);
