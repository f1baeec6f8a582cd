-- name: all
true

-- name: todo
(
    NOT EXISTS (SELECT FROM human_grade h WHERE h.essay_id = e.essay_id)
    OR EXISTS (
        SELECT FROM essay_reviews r
        WHERE r.essay_id = e.essay_id AND (
            r.reason NOT IN ('second_grade', 'third_grade')
            OR NOT EXISTS (SELECT FROM human_grade h WHERE h.essay_id = r.essay_id AND h.grader = %(grader)s)
        )
    )
)

-- name: waiting
SELECT e.essay_id, e.student, e.class_name, e.assignment_id, e.total, e.source, e.review_reasons
FROM standings e
WHERE {selected} AND {shown}
ORDER BY e.essay_id
LIMIT %(limit)s;

-- name: place
SELECT count(*) AS essays, count(*) FILTER (WHERE is_shown) AS shown,
    max(essay_id) FILTER (WHERE essay_id < %(essay_id)s) AS before,
    min(essay_id) FILTER (WHERE is_shown AND essay_id > %(essay_id)s) AS after,
    min(essay_id) FILTER (WHERE is_shown AND essay_id <> %(essay_id)s) AS first
FROM (SELECT e.essay_id, {shown} AS is_shown FROM essays e WHERE {selected} OFFSET 0) chosen;

-- name: assignment
SELECT a.assignment_id, a.title, EXISTS (SELECT FROM double_grading d WHERE d.assignment_id = a.assignment_id) AS is_double,
    coalesce(given.ids, '{}') AS class_ids, coalesce(given.names, '{}') AS class_names
FROM assignments a
CROSS JOIN LATERAL (
    SELECT array_agg(class_id ORDER BY class_key(name), class_id), array_agg(concat_ws(' · ', name, school) ORDER BY class_key(name), class_id)
    FROM assignment_classes ac JOIN classes USING (class_id) WHERE ac.assignment_id = a.assignment_id
) given (ids, names)
WHERE a.assignment_id = %(assignment_id)s;

-- name: assignments
WITH latest AS MATERIALIZED (
    SELECT a.assignment_id, a.title, a.assigned_on
    FROM assignments a
    WHERE (SELECT true FROM essays e WHERE e.assignment_id = a.assignment_id AND {selected} LIMIT 1)
    ORDER BY a.assigned_on DESC, a.assignment_id DESC
    LIMIT %(limit)s
)
SELECT a.*, d.assignment_id IS NOT NULL AS is_double,
    ARRAY(SELECT c.name FROM assignment_classes ac JOIN classes c USING (class_id) WHERE ac.assignment_id = a.assignment_id ORDER BY 1) AS classes,
    counts.*
FROM latest a
LEFT JOIN double_grading d USING (assignment_id)
CROSS JOIN LATERAL (
    SELECT count(*) AS essays, count(*) FILTER (WHERE is_waiting) AS waiting, count(*) FILTER (
        WHERE CASE WHEN d.assignment_id IS NOT NULL AND NOT is_waiting THEN (SELECT awaits IS NOT NULL FROM double_grade(essay_id)) END
    ) AS for_others
    FROM (SELECT e.essay_id, {shown} AS is_waiting FROM essays e WHERE e.assignment_id = a.assignment_id AND {selected} OFFSET 0) chosen
) counts
ORDER BY a.assigned_on DESC, a.assignment_id DESC;
