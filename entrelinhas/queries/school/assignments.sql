-- name: assignments
SELECT a.assignment_id, p.title, a.assigned_on, given.names AS classes,
    (SELECT count(*) FROM essay WHERE assignment_id = a.assignment_id AND is_current) AS essays,
    given.ids AS class_ids, p.text AS instructions, p.supporting_text, a.prompt_id
FROM (
    SELECT * FROM assignment
    WHERE (%(assignment_id)s::bigint IS NULL OR assignment_id = %(assignment_id)s::bigint)
        AND (%(class_id)s::bigint IS NULL OR assignment_id IN (SELECT assignment_id FROM assignment_class WHERE class_id = %(class_id)s::bigint))
    ORDER BY assigned_on DESC, assignment_id DESC
    LIMIT %(limit)s OFFSET %(offset)s
) a
JOIN prompt p USING (prompt_id)
CROSS JOIN LATERAL (
    SELECT string_agg(c.name, ', ' ORDER BY c.name_key), coalesce(array_agg(class_id ORDER BY c.name_key), '{}')
    FROM assignment_class JOIN class c USING (class_id)
    WHERE assignment_id = a.assignment_id
) given (names, ids)
ORDER BY a.assigned_on DESC, a.assignment_id DESC;

-- name: assigned_classes
SELECT class_id, name, school, year, (SELECT count(*) FROM rosters WHERE class_id = c.class_id) AS students, handed.*
FROM (
    SELECT class.* FROM assignment_class JOIN class USING (class_id) WHERE assignment_id = %(assignment_id)s::bigint
    ORDER BY year DESC, school_key, name_key
    LIMIT %(limit)s
) c
CROSS JOIN LATERAL (
    SELECT count(*) AS essays, count(DISTINCT r.student_id) AS handed_in
    FROM (SELECT student_id, class_id, assignment_id FROM essay WHERE class_id = c.class_id AND is_current OFFSET 0) e
    LEFT JOIN rosters r USING (student_id, class_id)
    WHERE e.assignment_id = %(assignment_id)s::bigint
) handed
ORDER BY year DESC, school_key, name_key;
