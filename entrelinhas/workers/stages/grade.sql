-- name: finish
-- If another model was activated meanwhile, the essays stay pending for it.
UPDATE essay SET is_pending = false WHERE essay_id = ANY(%(ids)s) AND active_model('grader') = %(model_id)s
RETURNING essay_id;
