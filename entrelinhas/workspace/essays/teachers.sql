-- name: mark
INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total, off_topic)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s);
