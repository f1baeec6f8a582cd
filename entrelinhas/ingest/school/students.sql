-- name: candidates
WITH names AS (
    SELECT student_id, name, email, enrolment, name_key FROM student
    UNION ALL
    SELECT student_id, name, email, enrolment, name_key FROM student_alias
)
SELECT s.student_id, s.name, s.email, s.enrolment, s.name_key,
    ARRAY(SELECT class_id FROM roster WHERE student_id = s.student_id) AS class_ids,
    (SELECT json_agg(ARRAY[name, email, enrolment, name_key]) FROM student_alias WHERE student_id = s.student_id) AS aliases
FROM student s
WHERE student_id IN (
    SELECT student_id FROM names
    WHERE email = ANY(%(email)s::text[]) OR enrolment = ANY(%(enrolment)s::text[]) OR name_key = ANY(%(name_key)s::text[])
);

-- name: update
UPDATE student SET (name, email, enrolment, name_key) = (%s, %s, %s, %s) WHERE student_id = %s;
