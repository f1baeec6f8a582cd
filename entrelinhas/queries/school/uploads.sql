-- name: uploads
SELECT u.upload_id, u.created_at, u.origin,
    (SELECT count(*) FROM essay WHERE upload_id = u.upload_id AND is_current) AS essays,
    f.path AS source_file, first.class_name, p.title AS prompt_title, u.problems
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
