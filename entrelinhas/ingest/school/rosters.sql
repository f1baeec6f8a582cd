-- name: members
SELECT s.student_id, s.name, s.email, s.enrolment, s.name_key, array_agg(r.class_id) AS class_ids, bool_or(r.is_kept) AS is_listed
FROM roster r
JOIN student s USING (student_id)
WHERE NOT r.has_left AND CASE
    WHEN %(class_ids)s::integer[] IS NULL
    THEN r.is_kept AND r.class_id IN (SELECT class_id FROM class WHERE year = (SELECT max(year) FROM class))
    ELSE r.is_kept OR EXISTS (
        SELECT FROM essay e
        WHERE e.student_id = r.student_id AND e.upload_id IS DISTINCT FROM %(upload_id)s::integer
            AND e.essay_id <> ALL(%(essay_ids)s::integer[])
    ) END
    AND (%(class_ids)s::integer[] IS NULL OR r.class_id = ANY(%(class_ids)s::integer[]))
GROUP BY s.student_id
ORDER BY s.student_id
LIMIT %(limit)s;
