-- name: retry
WITH forgotten AS (DELETE FROM failure WHERE is_set_aside RETURNING stage)
SELECT stage, count(*) AS queued FROM forgotten, pg_notify('entrelinhas_work', '') GROUP BY stage ORDER BY stage;
