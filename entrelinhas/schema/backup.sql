-- name: snapshot
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;

-- name: tables
SELECT c.relname::text AS name,
    ARRAY(
        SELECT attname::text FROM pg_attribute
        WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attname
    ) AS columns,
    ARRAY(
        SELECT parent.relname::text FROM pg_constraint k JOIN pg_class parent ON parent.oid = k.confrelid
        WHERE k.conrelid = c.oid AND k.confrelid <> c.oid
    ) AS parents
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = current_schema() AND c.relkind = 'r'
ORDER BY c.relname;

-- name: copy_out
COPY {table} ({columns}) TO STDOUT (FORMAT BINARY);
