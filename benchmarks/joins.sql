-- name: limits
SET LOCAL cursor_tuple_fraction = 1;
SET LOCAL statement_timeout = '10s';

-- name: forget_statistics
DELETE FROM pg_statistic WHERE starelid IN (SELECT oid FROM pg_class WHERE relnamespace = 'entrelinhas'::regnamespace);
UPDATE pg_class SET reltuples = -1, relpages = 0, relallvisible = 0
WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'r';
