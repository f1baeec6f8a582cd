-- name: last_ids
SELECT (SELECT coalesce(max(student_id), 0) FROM student) AS student_id, (SELECT coalesce(max(class_id), 0) FROM class) AS class_id;

-- name: note_problems
UPDATE upload SET problems = %(problems)s::text[] WHERE upload_id = %(upload_id)s;
