-- name: sign_in
-- The lock lasts as long as the connection, which is how others know who is alive.
WITH added AS (INSERT INTO worker (host, pid, stages) VALUES (%(host)s, %(pid)s, %(stages)s) RETURNING worker_id)
SELECT worker_id FROM added, pg_advisory_lock(hashtext('entrelinhas.worker'), worker_id);

-- name: unlock
SELECT pg_advisory_unlock(hashtext('entrelinhas.worker'), %(id)s);

-- name: forget
DELETE FROM worker WHERE (worker_id, host, pid) = (%(id)s, %(host)s, %(pid)s);

-- name: forget_helpers
DELETE FROM worker WHERE host = %(host)s AND pid = ANY(%(pids)s::integer[]);

-- name: report
UPDATE worker SET stages = %(stages)s, faults = %(faults)s WHERE worker_id = %(id)s;

-- name: note
UPDATE worker SET held_stage = %(stage)s, held_ids = %(ids)s::integer[] WHERE worker_id = %(id)s;

-- name: release_dead_workers
WITH dead AS (
    DELETE FROM worker WHERE worker_id IN (
        SELECT worker_id FROM worker
        WHERE worker_id <> %(id)s AND pg_try_advisory_xact_lock_shared(hashtext('entrelinhas.worker'), worker_id)
        FOR UPDATE SKIP LOCKED
    )
    RETURNING held_stage, held_ids
)
INSERT INTO failure (stage, subject_id, is_suspect)
SELECT DISTINCT held_stage, unnest(held_ids), true FROM dead ORDER BY 1, 2
ON CONFLICT (stage, subject_id) DO UPDATE SET is_suspect = true;
