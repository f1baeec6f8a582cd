-- name: epochs
SELECT epoch, metrics FROM training_epoch WHERE training_id = %(id)s;

-- name: record
INSERT INTO training_epoch (training_id, epoch, metrics) VALUES (%(id)s, %(epoch)s, %(metrics)s)
ON CONFLICT (training_id, epoch) DO UPDATE SET metrics = excluded.metrics;

-- name: forget_epochs
DELETE FROM training_epoch WHERE training_id = %(id)s;

-- name: finish
UPDATE training SET model_id = %(model_id)s, outcome = %(outcome)s, finished_at = clock_timestamp()
WHERE training_id = %(id)s;
