-- name: epochs
-- Those of the model and of the models that it was trained from.
WITH RECURSIVE lineage AS (
    SELECT model_id, base_model_id FROM models WHERE model_id = %(model_id)s
    UNION ALL
    SELECT m.model_id, m.base_model_id FROM models m JOIN lineage l ON m.model_id = l.base_model_id
)
SELECT t.training_id, t.kind, t.model_id, e.epoch, metric.key AS metric, metric.value::float8 AS value
FROM trainings t
JOIN training_epochs e USING (training_id)
CROSS JOIN jsonb_each(e.metrics) metric
WHERE t.model_id IN (SELECT model_id FROM lineage) AND jsonb_typeof(metric.value) = 'number';

-- name: used_models
SELECT m.*, (SELECT count(*) FROM calibrations c WHERE c.model_id = m.model_id) AS calibrations
FROM models m
WHERE model_id = %(model_id)s;
