-- name: configure_session
SELECT
    set_config('search_path', concat_ws(', ', 'entrelinhas', (
        SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'
    )), false) AS search_path,
    set_config('jit', 'off', false) AS jit,
    set_config('work_mem', '64MB', false) AS work_mem,
    -- The claim of a worker whose host has vanished is freed in two minutes, not in two hours.
    set_config('tcp_keepalives_idle', '60', false) AS keepalives_idle,
    set_config('tcp_keepalives_interval', '10', false) AS keepalives_interval,
    -- A worker's claim is an open transaction, which idles while the model runs.
    set_config('idle_in_transaction_session_timeout', '0', false) AS idle_timeout;

-- name: is_installed
SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'entrelinhas' AND tablename = 'alembic_version');

-- name: revision
SELECT version_num FROM entrelinhas.alembic_version;

-- name: lock_migrations
SELECT pg_advisory_lock(hashtext('entrelinhas.migrate'));

-- name: unlock_migrations
SELECT pg_advisory_unlock(hashtext('entrelinhas.migrate'));

-- name: describe_server
SELECT
    current_setting('server_version_num')::integer / 10000 AS major,
    current_setting('server_encoding') AS encoding,
    quote_ident(current_database()) AS database,
    quote_ident(current_user) AS role,
    (SELECT extversion FROM pg_extension WHERE extname = 'vector') AS pgvector,
    (SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = 'entrelinhas') AS may_create;
