-- name: mark
INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total, off_topic, other_verdict)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s);

-- name: grade_twice
INSERT INTO double_grading (assignment_id) VALUES (%(assignment_id)s) ON CONFLICT DO NOTHING;

-- name: grade_once
DELETE FROM double_grading WHERE assignment_id = %(assignment_id)s;
