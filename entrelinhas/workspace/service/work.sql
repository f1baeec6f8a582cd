-- name: retry
-- A suspect stays one, so that it cannot kill a command's own process again.
WITH forgotten AS (UPDATE failure SET attempts = 0, is_set_aside = false WHERE is_set_aside RETURNING stage)
SELECT stage, count(*) AS queued FROM forgotten, pg_notify('entrelinhas_work', '') GROUP BY stage ORDER BY stage;
