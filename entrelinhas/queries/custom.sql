-- name: end_with_client
-- A killed client cannot cancel, and the server would not notice until it had rows to send. One on Windows never does.
DO $$
BEGIN
    SET LOCAL client_connection_check_interval = '1s';
EXCEPTION WHEN invalid_parameter_value THEN
END $$;
