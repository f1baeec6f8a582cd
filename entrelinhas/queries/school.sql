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
ORDER BY c.year DESC, c.school_key, c.name_key, lower(normalize(coalesce(s.name, s.email, s.enrolment), NFKD)), s.student_id;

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

-- name: uploads
SELECT u.upload_id, u.created_at, u.origin,
    (SELECT count(*) FROM essay WHERE upload_id = u.upload_id AND is_current) AS essays,
    f.path AS source_file, first.class_name, p.title AS prompt_title
FROM (
    SELECT * FROM upload WHERE %(upload_id)s::bigint IS NULL OR upload_id = %(upload_id)s::bigint
    ORDER BY upload_id DESC
    LIMIT %(limit)s OFFSET %(offset)s
) u
CROSS JOIN LATERAL (
    SELECT * FROM essay WHERE essay_id = coalesce(
        (SELECT essay_id FROM essay WHERE upload_id = u.upload_id AND is_current ORDER BY upload_id, essay_id LIMIT 1),
        (SELECT essay_id FROM essay WHERE upload_id = u.upload_id ORDER BY upload_id, essay_id LIMIT 1)
    )
) first
JOIN essay_file f USING (essay_file_id)
LEFT JOIN prompt p USING (prompt_id)
ORDER BY u.upload_id DESC;

-- name: placed_essays
SELECT e.essay_id, e.student_id, coalesce(s.name, s.email, s.enrolment) AS student, e.class_id, e.class_name, e.assignment_id,
    p.title AS prompt_title, coalesce(e.written_on, a.assigned_on, e.created_at::date) AS day,
    d.reason AS doubt, d.written_name, (
        SELECT jsonb_agg(jsonb_build_object('student_id', student_id, 'student', coalesce(name, email, enrolment)) ORDER BY place)
        FROM unnest(d.candidate_ids) WITH ORDINALITY listed (student_id, place) JOIN student USING (student_id)
    ) AS candidates, f.path AS source_file, left(translate(concat_ws(' ', e.title, left(e.text, 90)), E'\n', ' '), 90) AS opening,
    e.upload_id, EXISTS (
        SELECT FROM essay other
        WHERE other.student_id = e.student_id AND other.assignment_id = e.assignment_id AND other.essay_id < e.essay_id
            AND other.is_current
    ) AS is_second,
    NOT EXISTS (SELECT FROM human_grade h WHERE h.essay_id = e.essay_id) AND EXISTS (
        SELECT FROM essay other JOIN human_grade h USING (essay_id)
        WHERE other.essay_id = e.previous_id
        UNION ALL
        SELECT FROM essay other JOIN human_grade h USING (essay_id)
        WHERE other.student_id = e.student_id AND other.assignment_id = e.assignment_id AND other.is_current
    ) AS follows_a_grade
FROM (
    SELECT essay_id FROM essay
    WHERE (%(ids)s::bigint[] IS NOT NULL OR is_current) AND (%(ids)s::bigint[] IS NULL OR essay_id = ANY(%(ids)s::bigint[]))
        AND (%(upload_id)s::bigint IS NULL OR upload_id = %(upload_id)s::bigint)
        AND (NOT %(only_doubts)s OR essay_id = ANY(ARRAY(SELECT essay_id FROM doubt)))
    ORDER BY essay_id
    LIMIT %(limit)s OFFSET %(offset)s
) chosen
JOIN essay e USING (essay_id)
JOIN essay_file f USING (essay_file_id)
LEFT JOIN student s USING (student_id)
LEFT JOIN prompt p USING (prompt_id)
LEFT JOIN doubt d USING (essay_id)
LEFT JOIN assignment a ON a.assignment_id = e.assignment_id AND a.is_kept
ORDER BY e.essay_id;

-- name: count_doubts
SELECT count(*) FROM doubt;
