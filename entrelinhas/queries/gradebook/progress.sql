-- name: student
SELECT student_id, label AS name, email, enrolment,
    ARRAY(SELECT class_id FROM rosters r WHERE r.student_id = s.student_id ORDER BY class_id) AS class_ids
FROM students s
WHERE student_id = %(student_id)s::bigint;

-- name: steps
SELECT p.essay_id, p.day, a.title AS assignment, p.c1, p.c2, p.c3, p.c4, p.c5, p.total,
    (SELECT avg(g.total)::float8 FROM gradebook g WHERE g.assignment_id = p.assignment_id AND g.class_id = p.class_id) AS class_mean,
    p.source, p.annulled, p.marks, 100 * p.marks::float8 / p.words AS per_100_words,
    EXISTS (
        SELECT FROM gradebook g WHERE g.assignment_id = p.assignment_id AND g.student_id = p.student_id AND g.essay_id <> p.essay_id
    ) AS is_draft
FROM student_progress p
LEFT JOIN assignments a USING (assignment_id)
WHERE p.student_id = %(student_id)s
ORDER BY p.day, p.essay_id;

-- name: errors
WITH own AS MATERIALIZED (SELECT essay_id, kind, marks FROM student_errors WHERE student_id = %(student_id)s)
SELECT kind, sum(marks)::integer AS marks, array_agg(coalesce(marks, 0) ORDER BY place) AS by_essay
FROM (SELECT DISTINCT kind FROM own) kinds
CROSS JOIN unnest(%(essay_ids)s::integer[]) WITH ORDINALITY essays (essay_id, place)
LEFT JOIN own USING (kind, essay_id)
GROUP BY kind
ORDER BY marks DESC, kind;
