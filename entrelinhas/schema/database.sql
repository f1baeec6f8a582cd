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
