-- name: entries
SELECT s.label AS student, c.name AS class_name, a.title AS assignment, a.assigned_on, e.status, e.total,
    e.c1, e.c2, e.c3, e.c4, e.c5, e.source, e.annulled, e.essay_id, e.student_id, e.class_id, e.assignment_id, c.school, c.year,
    (SELECT count(*) FROM essay own WHERE own.student_id = e.student_id AND own.assignment_id = e.assignment_id AND own.is_current) AS essays,
    (SELECT awaits FROM double_grades d WHERE d.essay_id = e.essay_id) AS awaits
FROM gradebook e
JOIN students s USING (student_id)
JOIN assignments a USING (assignment_id)
LEFT JOIN classes c USING (class_id)
WHERE {selected} AND (NOT %(missing)s OR e.status = 'missing')
ORDER BY c.year DESC NULLS LAST, c.school, class_key(c.name), e.class_id, alphabetical(s.label), e.student_id, a.assigned_on, e.assignment_id
LIMIT %(limit)s OFFSET %(offset)s;

-- name: has_more
SELECT EXISTS (SELECT FROM gradebook e WHERE {selected} OFFSET %(most)s);

-- name: count_essays
SELECT count(*) FROM essays e WHERE {selected};
