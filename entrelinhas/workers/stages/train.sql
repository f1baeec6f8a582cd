-- name: queued
SELECT DISTINCT kind, settings ->> 'collection' AS collection FROM training
WHERE kind = ANY(%(kinds)s) AND finished_at IS NULL AND NOT is_set_aside('train', training_id);

-- name: trainings
SELECT training_id, kind, settings FROM training WHERE training_id = ANY(%(ids)s);
