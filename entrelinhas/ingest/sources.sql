-- name: due
SELECT source_id FROM source WHERE next_run_at <= now() AND NOT is_held('source', source_id) ORDER BY next_run_at;

-- name: lock
SELECT pg_try_advisory_lock(hashtext('entrelinhas.source'), %(id)s);

-- name: if_due
SELECT *, now() - next_run_at AS overdue FROM source WHERE source_id = %(id)s AND next_run_at <= now();

-- name: start
WITH pruned AS (
    DELETE FROM source_run WHERE source_id = %(id)s AND files = 0 AND created_at < now() - interval '30 days'
        AND source_run_id IN (SELECT source_run_id FROM source_run WHERE source_id = %(id)s AND files = 0 ORDER BY 1 LIMIT 100)
)
INSERT INTO source_run (source_id) VALUES (%(id)s) RETURNING source_run_id;

-- name: seen
SELECT path_digest, signature FROM source_file WHERE source_id = %(id)s;

-- name: see
INSERT INTO source_file (source_id, path_digest, signature, problem_count)
VALUES (%(id)s, %(path)s, %(signature)s, %(problems)s)
ON CONFLICT (source_id, path_digest) DO UPDATE SET signature = excluded.signature, problem_count = excluded.problem_count;

-- name: forget
DELETE FROM source_file WHERE source_id = %(id)s AND path_digest = ANY(%(paths)s::text[]);

-- name: finish
WITH run AS (
    UPDATE source_run
    SET finished_at = now(), files = %(files)s, added = %(added)s, updated = %(updated)s, unchanged = %(unchanged)s,
        removed = %(removed)s, problems = %(problems)s::text[]
    WHERE source_run_id = %(run_id)s
)
UPDATE source SET next_run_at = %(next_run_at)s WHERE source_id = %(id)s;

-- name: now
SELECT now();
