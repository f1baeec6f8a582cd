-- name: enlist
INSERT INTO roster (class_id, student_id, is_kept) VALUES (%s, %s, true)
ON CONFLICT (class_id, student_id) DO UPDATE SET is_kept = true, has_left = false;

-- name: unlist
UPDATE roster SET is_kept = false, has_left = true WHERE (class_id, student_id) = (%(class_id)s, %(student_id)s);
