-- name: add
-- With other options, the same files may give something else: they are read again.
WITH added AS (
    INSERT INTO source (kind, location, label, collection, options, every_seconds, cron, time_zone, host, next_run_at)
    VALUES (
        %(kind)s, %(location)s, %(label)s, %(collection)s, %(options)s, %(every_seconds)s, %(cron)s, %(time_zone)s,
        %(host)s, %(next_run_at)s
    )
    ON CONFLICT (kind, label, collection) DO UPDATE
    SET (location, options, every_seconds, cron, time_zone, host, next_run_at) = (
        excluded.location, excluded.options, excluded.every_seconds, excluded.cron, excluded.time_zone,
        excluded.host, excluded.next_run_at
    )
    RETURNING source_id
),
forgotten AS (DELETE FROM source_file WHERE source_id IN (TABLE added))
TABLE added;

-- name: remove
DELETE FROM source WHERE source_id::text = %(id)s OR %(location)s IN (location, label)
RETURNING source_id, kind, label AS location;
