-- name: publish_changes
-- A session otherwise keeps its counts of changed rows to itself for up to ten seconds.
SELECT pg_stat_force_next_flush();

-- name: refuse_to_wait
SET LOCAL lock_timeout = '10ms';

-- name: stale
SELECT relname
FROM pg_class c
WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'r'
    AND (%(tables)s::regclass[] IS NULL OR oid = ANY(%(tables)s::regclass[]))
    AND pg_has_role(relowner, 'USAGE') AND NOT current_setting('transaction_read_only')::boolean
    AND CASE
        WHEN reltuples < 0 OR pg_stat_get_mod_since_analyze(oid) > %(share)s * reltuples THEN true
        -- Asking for its size would wait.
        WHEN oid IN (SELECT relation FROM pg_locks WHERE mode = 'AccessExclusiveLock' AND pid <> pg_backend_pid()) THEN false
        -- The count of changes is lost in a crash, and misses what was committed during the last analysis.
        ELSE pg_relation_size(oid) / current_setting('block_size')::integer > (1 + %(share)s) * relpages
    END
ORDER BY relname;

-- name: analyse
ANALYZE (SKIP_LOCKED) {table};
