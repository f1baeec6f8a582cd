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

-- name: classmates
SELECT student_id, name FROM student
WHERE student_id = %(student_id)s::bigint OR student_id IN (
    SELECT mate.student_id FROM roster own JOIN rosters mate USING (class_id) WHERE own.student_id = %(student_id)s::bigint
);

-- name: add_alias
INSERT INTO student_alias (student_id, name, name_key)
SELECT %(student_id)s, %(name)s, %(name_key)s
WHERE NOT EXISTS (SELECT FROM student_alias WHERE student_id = %(student_id)s AND name_key = %(name_key)s);
