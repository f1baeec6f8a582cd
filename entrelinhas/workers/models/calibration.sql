-- name: scales
SELECT collection, margin, slope, offsets, essays, grader FROM calibration WHERE model_id = %(model_id)s;

-- name: forget
DELETE FROM calibration WHERE model_id = %(model_id)s AND collection = %(collection)s;

-- name: store
INSERT INTO calibration (model_id, collection, slope, offsets, margin, essays, grader, is_carried)
VALUES (%(model_id)s, %(collection)s, %(slope)s, %(offsets)s, %(margin)s, %(essays)s, %(grader)s, %(is_carried)s)
ON CONFLICT (model_id, collection) DO UPDATE
SET (slope, offsets, margin, essays, grader, is_carried, created_at, previous) = (
    excluded.slope, excluded.offsets, excluded.margin, excluded.essays, excluded.grader, excluded.is_carried, now(),
    -- A carried scale was nobody's choice, so there is no going back to it.
    CASE WHEN NOT (calibration.is_carried OR excluded.is_carried) THEN to_jsonb(calibration) END
);

-- name: step_back
UPDATE calibration
SET (slope, offsets, margin, essays, grader, is_carried, created_at, previous) = (
    SELECT p.slope, p.offsets, p.margin, p.essays, p.grader, p.is_carried, p.created_at, p.previous
    FROM jsonb_populate_record(NULL::calibration, calibration.previous) p
)
WHERE model_id = %(model_id)s AND collection = %(collection)s AND previous IS NOT NULL;

-- name: forget_all
DELETE FROM calibration WHERE model_id = %(model_id)s;

-- name: copy
INSERT INTO calibration (model_id, collection, slope, offsets, margin, essays, created_at, grader, is_carried)
SELECT %(model_id)s, collection, slope, offsets, margin, essays, created_at, grader, is_carried
FROM calibration WHERE model_id = %(source_id)s;

-- name: scores
SELECT s.essay_id, e.collection, s.estimates, s.margin, s.findings, s.total, s.is_shown, s.evidence -> 'ceilings' AS ceilings
FROM score s
JOIN essays e USING (essay_id)
WHERE s.model_id = %(model_id)s AND %(collection)s IN ('', e.collection);

-- name: regrade
UPDATE score s
SET (c1, c2, c3, c4, c5, total, total_low, total_high) = (g.c1, g.c2, g.c3, g.c4, g.c5, g.total, g.total_low, g.total_high)
FROM jsonb_populate_recordset(NULL::score, %(grades)s) g
WHERE s.essay_id = g.essay_id AND s.model_id = %(model_id)s;
