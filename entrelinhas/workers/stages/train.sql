-- name: trainings
SELECT training_id, kind, settings FROM training WHERE training_id = ANY(%(ids)s);
