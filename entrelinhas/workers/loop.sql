-- name: is_pending
SELECT EXISTS (SELECT FROM backlog WHERE stage = ANY(%(stages)s::text[]));

-- name: sign_in
-- The lock lasts as long as the connection, which is how the view `workers` knows who is alive.
WITH gone AS (
    DELETE FROM worker WHERE worker_id IN (
        SELECT worker_id FROM worker WHERE worker_id NOT IN (SELECT worker_id FROM workers) FOR UPDATE SKIP LOCKED
    )
),
added AS (INSERT INTO worker (host, pid, stages) VALUES (%(host)s, %(pid)s, %(stages)s) RETURNING worker_id)
SELECT worker_id FROM added, pg_advisory_lock(hashtext('entrelinhas.worker'), worker_id);

-- name: sign_out
SELECT pg_advisory_unlock(hashtext('entrelinhas.worker'), %(id)s);

-- name: report_faults
UPDATE worker SET faults = %(faults)s WHERE worker_id = %(id)s;
