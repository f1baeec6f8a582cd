-- name: classes
SELECT class_id, name, school, year,
    (SELECT count(*) FROM rosters WHERE class_id = c.class_id) AS students,
    (SELECT count(*) FROM assignment_class WHERE class_id = c.class_id) AS assignments,
    (SELECT count(*) FROM essay WHERE class_id = c.class_id AND is_current) AS essays
FROM (
    SELECT * FROM class
    WHERE (%(ids)s::bigint[] IS NULL OR class_id = ANY(%(ids)s::bigint[])) AND (
        %(search)s::text IS NULL OR strpos(name_key, class_key(%(search)s)) > 0
        OR strpos(school_key, nullif(school_key(%(search)s), '')) > 0
    )
    ORDER BY year DESC, school_key, name_key
    LIMIT %(limit)s OFFSET %(offset)s
) c
ORDER BY year DESC, school_key, name_key;

-- name: students
SELECT s.student_id, coalesce(s.name, s.email, s.enrolment) AS student, s.email, s.enrolment, r.class_id, c.name AS class_name,
    coalesce(r.is_listed, false) AS is_listed, (
        SELECT count(*) FROM essay e
        WHERE e.student_id = s.student_id AND e.is_current AND e.class_id IS NOT DISTINCT FROM r.class_id
    ) AS essays, s.name
FROM student s
LEFT JOIN rosters r USING (student_id)
LEFT JOIN class c USING (class_id)
WHERE (%(class_ids)s::bigint[] IS NULL OR r.class_id = ANY(%(class_ids)s::bigint[]))
    AND (%(student_id)s::bigint IS NULL OR s.student_id = %(student_id)s::bigint)
ORDER BY c.year DESC, c.school_key, c.name_key, alphabetical(coalesce(s.name, s.email, s.enrolment)), s.student_id;
