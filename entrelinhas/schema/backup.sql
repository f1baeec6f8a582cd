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
WHERE c.relnamespace = 'entrelinhas'::regnamespace AND c.relkind = 'r'
ORDER BY c.relname;

-- name: resume_ids
SELECT format(
    'SELECT setval(%%L, coalesce(max(%%I), 0) + 1, false) FROM %%I',
    pg_get_serial_sequence(table_name, column_name), column_name, table_name
)
FROM information_schema.columns
WHERE table_schema = 'entrelinhas' AND table_name = ANY(%(tables)s) AND is_identity = 'YES';

-- name: drop_search_indexes
SELECT format('DROP INDEX %I', indexname) FROM pg_indexes
WHERE schemaname = 'entrelinhas' AND starts_with(indexname, 'passage_vector_hnsw');
