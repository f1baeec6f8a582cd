-- name: lock
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.students'));

-- name: candidates
SELECT student_id, name, email, enrolment, name_key, class_key
FROM student
WHERE email = ANY(%(email)s::text[]) OR enrolment = ANY(%(enrolment)s::text[]) OR name_key = ANY(%(name_key)s::text[]);

-- name: update
UPDATE student SET (name, email, enrolment, name_key, class_key) = (%s, %s, %s, %s, %s) WHERE student_id = %s;
