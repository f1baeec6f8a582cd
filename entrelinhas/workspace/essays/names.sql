-- name: students
SELECT student_id, concat_ws(', ', name, email, enrolment, (
    SELECT string_agg(concat_ws(' ', c.name, c.school, c.year), ', ') FROM roster JOIN class c USING (class_id) WHERE student_id = s.student_id
)) AS description
FROM student s
WHERE email = lower(%(name)s) OR enrolment = %(enrolment)s OR name_key = %(name_key)s OR 'id=' || student_id = %(name)s
ORDER BY student_id;

-- name: assignments
SELECT assignment_id, assigned_on FROM assignment JOIN prompt USING (prompt_id)
WHERE assignment_id = %(id)s::integer OR title_key = theme_key(%(title)s)
ORDER BY assignment_id;
