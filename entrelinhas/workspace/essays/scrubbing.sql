-- name: forget_samples
DELETE FROM pg_statistic WHERE starelid = ANY(%(tables)s::text[]::regclass[]);

-- name: size
SELECT sum(pg_total_relation_size(name)) FROM unnest(%(tables)s::text[]) name;

-- name: transaction_id
SELECT pg_current_xact_id()::xid::text;

-- name: has_older_work
SELECT EXISTS (
    SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND greatest(age(backend_xmin), age(backend_xid)) > age(%(now)s::xid)
);

-- name: analyse
ANALYZE {tables};

-- name: wait_for_locks
SELECT set_config('lock_timeout', %(time)s, false);

-- name: rewrite
VACUUM FULL {tables};

-- name: rewrite_samples
VACUUM FULL pg_statistic;

-- name: start_new_log
SELECT pg_switch_wal();

-- name: recycle_log
CHECKPOINT;
