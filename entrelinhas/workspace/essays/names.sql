-- name: students
SELECT student_id, concat_ws(', ', name, email, enrolment, own.classes) AS description, own.is_in_class
FROM student s
CROSS JOIN LATERAL (
    SELECT string_agg(concat_ws(' ', c.name, c.school, c.year), ', '), bool_or(class_id = %(class_id)s::integer)
    FROM roster JOIN class c USING (class_id) WHERE student_id = s.student_id
) own (classes, is_in_class)
WHERE student_id = ANY(%(id)s::integer || ARRAY(
    SELECT student_id FROM (
        SELECT student_id, email, enrolment, name_key FROM student
        UNION ALL
        SELECT student_id, email, enrolment, name_key FROM student_alias
    ) names
    WHERE email = %(email)s OR enrolment = %(enrolment)s OR name_key = %(name_key)s
))
ORDER BY student_id;

-- name: assignments
SELECT assignment_id, assigned_on FROM assignment JOIN prompt USING (prompt_id)
WHERE assignment_id = %(id)s::integer OR title_key = theme_key(%(title)s)
ORDER BY assignment_id;
