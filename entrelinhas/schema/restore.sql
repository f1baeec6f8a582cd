-- name: drop_search_indexes
SELECT format('DROP INDEX %I', indexname) FROM pg_indexes
WHERE schemaname = 'entrelinhas' AND starts_with(indexname, 'passage_vector_hnsw');

-- name: empty
-- Restarting the ids here also has a rollback undo the later setval, which it otherwise does not.
TRUNCATE {tables} RESTART IDENTITY;

-- name: copy_in
COPY {table} ({columns}) FROM STDIN (FORMAT BINARY);

-- name: resume_ids
SELECT format(
    'SELECT setval(%%L, coalesce(max(%%I), 0) + 1, false) FROM %%I',
    pg_get_serial_sequence(quote_ident(table_name), column_name), column_name, table_name
)
FROM information_schema.columns
WHERE table_schema = current_schema() AND table_name = ANY(%(tables)s) AND is_identity = 'YES';

-- name: ask_for_temporary_tables
SELECT format('GRANT TEMPORARY ON DATABASE %I TO %I;', current_database(), current_user)
WHERE NOT has_database_privilege(current_database(), 'TEMPORARY');

-- name: use_temporary_tables
SELECT set_config('search_path', 'pg_temp, ' || extnamespace::regnamespace, true)
FROM pg_extension
WHERE extname = 'vector';

-- name: set_search_path
SELECT set_config('search_path', %(path)s, true);

-- name: take_over
INSERT INTO entrelinhas.{table} ({columns}) OVERRIDING SYSTEM VALUE SELECT {columns} FROM pg_temp.{table};
