-- name: shown
SELECT model_id FROM shown_models JOIN model USING (model_id) WHERE role = %(role)s ORDER BY model_id;

-- name: latest
SELECT upgrade_id, role, retrains, model_id, outcome, finished_at IS NOT NULL AS is_finished
FROM upgrade WHERE role = %(role)s
ORDER BY upgrade_id DESC
LIMIT 1;

-- name: begin
INSERT INTO upgrade (role, retrains) SELECT %(role)s, %(retrains)s FROM pg_notify('entrelinhas_work', '')
ON CONFLICT DO NOTHING;

-- name: cancel
DELETE FROM upgrade WHERE role = %(role)s AND finished_at IS NULL;

-- name: finish
UPDATE upgrade SET model_id = %(model_id)s, outcome = %(outcome)s, finished_at = clock_timestamp()
WHERE upgrade_id = %(upgrade_id)s;

-- name: request_scores
-- Only essays that have been graded: the others are pending, or were set aside.
INSERT INTO score_request (essay_id, model_id, turn)
SELECT essay_id, %(model_id)s, %(turn)s
FROM score shown
JOIN essay USING (essay_id)
WHERE is_shown AND is_current AND (%(ids)s::integer[] IS NULL OR essay_id = ANY(%(ids)s::integer[]))
    AND NOT EXISTS (SELECT FROM score s WHERE s.essay_id = shown.essay_id AND s.model_id = %(model_id)s)
    AND NOT EXISTS (
        SELECT FROM score_request r WHERE r.essay_id = shown.essay_id AND r.model_id = %(model_id)s AND r.turn <= %(turn)s
    )
ORDER BY essay_id
ON CONFLICT (essay_id, model_id) DO UPDATE SET turn = excluded.turn;

-- name: requests
SELECT score_request_id FROM score_request WHERE model_id = %(model_id)s AND essay_id = ANY(%(ids)s::integer[]);

-- name: hide_scores
UPDATE score old SET is_shown = false
FROM score new
WHERE old.is_shown AND old.model_id <> new.model_id AND new.essay_id = old.essay_id AND new.model_id = %(model_id)s
    AND (%(ids)s::integer[] IS NULL OR old.essay_id = ANY(%(ids)s::integer[]) AND new.essay_id = ANY(%(ids)s::integer[]))
RETURNING old.essay_id;

-- name: show_scores
UPDATE score SET is_shown = true WHERE model_id = %(model_id)s AND essay_id = ANY(%(ids)s::integer[]) AND NOT is_shown;

-- name: trainings_behind
WITH RECURSIVE lineage AS (
    SELECT model_id, base_model_id FROM model WHERE model_id = %(model_id)s
    UNION ALL
    SELECT m.model_id, m.base_model_id FROM model m JOIN lineage l ON m.model_id = l.base_model_id
)
SELECT kind, settings FROM training JOIN lineage USING (model_id) ORDER BY training_id;
