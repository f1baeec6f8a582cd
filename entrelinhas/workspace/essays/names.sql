-- name: students
SELECT student_id, concat_ws(', ', name, email, enrolment, class_key) AS description
FROM student
WHERE email = lower(%(name)s) OR enrolment = %(enrolment)s OR name_key = %(name_key)s OR 'id=' || student_id = %(name)s
ORDER BY student_id;
