-- name: entries
SELECT s.label AS student, c.name AS class_name, a.title AS assignment, a.assigned_on, e.status, e.total,
    e.c1, e.c2, e.c3, e.c4, e.c5, e.source, e.annulled, e.essay_id, e.student_id, e.class_id, e.assignment_id, c.school, c.year,
    (SELECT count(*) FROM essay own WHERE own.student_id = e.student_id AND own.assignment_id = e.assignment_id AND own.is_current) AS essays,
    (SELECT awaits FROM double_grades d WHERE d.essay_id = e.essay_id) AS awaits
-- Class by class, in order, so that a page reads only the classes that it shows.
FROM (
    SELECT class_id, name, school, year, name_key FROM class
    WHERE (%(student_id)s::bigint IS NULL OR class_id IN (SELECT class_id FROM gradebook WHERE student_id = %(student_id)s::bigint))
        AND (NOT %(missing)s OR class_id IN (
            SELECT class_id FROM (SELECT assignment_id, class_id, student_id FROM assignment_class JOIN rosters USING (class_id)) e
            WHERE {selected} AND NOT EXISTS (
                SELECT FROM essay own WHERE own.student_id = e.student_id AND own.assignment_id = e.assignment_id AND own.is_current
            )
        ))
    UNION ALL
    SELECT NULL, NULL, NULL, NULL, NULL
    ORDER BY year DESC NULLS LAST, school, name_key, class_id
) c
CROSS JOIN LATERAL (
    SELECT * FROM gradebook e WHERE e.class_id = c.class_id AND {selected}
    UNION ALL
    SELECT * FROM gradebook e WHERE e.class_id IS NULL AND c.class_id IS NULL AND {selected}
    OFFSET 0
) e
JOIN students s USING (student_id)
JOIN assignments a USING (assignment_id)
WHERE NOT %(missing)s OR e.status = 'missing'
ORDER BY c.year DESC NULLS LAST, c.school, c.name_key, c.class_id, alphabetical(s.label), e.student_id, a.assigned_on, e.assignment_id
LIMIT %(limit)s OFFSET %(offset)s;

-- name: has_more
SELECT EXISTS (SELECT FROM gradebook e WHERE {selected} OFFSET %(most)s);

-- name: count_essays
SELECT count(*) FROM essays e WHERE {selected};
