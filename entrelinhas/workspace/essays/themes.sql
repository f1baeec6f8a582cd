-- name: themes
SELECT prompt_id, title, parts FROM prompt LEFT JOIN theme USING (prompt_id)
WHERE prompt_id = coalesce(%(prompt_id)s, prompt_id)
ORDER BY prompt_id;

-- name: set_parts
INSERT INTO theme (prompt_id, parts) VALUES (%(prompt_id)s, %(parts)s::text[])
ON CONFLICT (prompt_id) DO UPDATE SET parts = excluded.parts;

-- name: forget_parts
DELETE FROM theme WHERE prompt_id = %(prompt_id)s;

-- name: queue_essays
-- Waits for a worker that holds one of them, whose score the next statement then sees.
UPDATE essay SET is_pending = true WHERE prompt_id = %(prompt_id)s AND is_current;

-- name: drop_results
-- A teacher's own marks name no model, and stay.
WITH theirs AS (SELECT essay_id FROM essay WHERE prompt_id = %(prompt_id)s AND is_current),
marks AS (DELETE FROM mark WHERE essay_id IN (TABLE theirs) AND model_id IS NOT NULL),
reasons AS (DELETE FROM reason WHERE essay_id IN (TABLE theirs))
DELETE FROM score WHERE essay_id IN (TABLE theirs);
