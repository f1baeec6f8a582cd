-- name: describe_server
SELECT
    current_setting('server_version_num')::integer / 10000 AS major,
    current_setting('server_encoding') AS encoding,
    quote_ident(current_database()) AS database,
    quote_ident(current_user) AS role,
    (SELECT extversion FROM pg_extension WHERE extname = 'vector') AS pgvector,
    (SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = 'entrelinhas') AS may_create;

-- name: has_workers_view
SELECT to_regclass('entrelinhas.workers') IS NOT NULL;

-- name: live_workers
SELECT host, pid FROM entrelinhas.workers ORDER BY host, pid;
