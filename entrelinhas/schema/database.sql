-- name: configure_session
SELECT count(set_config(name, value, false))
FROM (
    VALUES
        ('search_path', concat_ws(', ', 'entrelinhas', (
            SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'
        ))),
        ('jit', 'off'),
        ('work_mem', '64MB'),
        -- Whoever has waited for a lock must see what its holder wrote.
        ('default_transaction_isolation', 'read committed'),
        -- The claim of a worker whose host has vanished is freed in two minutes, not in two hours.
        ('tcp_keepalives_idle', '60'),
        ('tcp_keepalives_interval', '10'),
        -- A host's limit would fail the same long batch, migration or backup at every try.
        ('statement_timeout', '0'),
        ('transaction_timeout', '0'),
        ('lock_timeout', '0'),
        -- While a model runs or trains, its worker idles in the transaction or the session that holds the claim.
        ('idle_in_transaction_session_timeout', '0'),
        ('idle_session_timeout', '0')
) setting (name, value)
-- transaction_timeout came with Postgres 17.
WHERE current_setting(name, true) IS NOT NULL;
