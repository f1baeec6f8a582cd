-- name: lock
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.students'));

-- name: places
SELECT DISTINCT student_id, class_id, assignment_id, upload_id FROM essay WHERE essay_id = ANY(%(ids)s::integer[]);

-- name: assignment
WITH fitting AS (
    SELECT * FROM assignment WHERE prompt_id = %(prompt_id)s
    UNION
    SELECT * FROM assignment
    WHERE is_kept AND (%(prompt_id)s::integer = ANY(former_prompt_ids) OR prompt_id IN (
        -- A theme that comes with no texts is the one to which the teacher has given them.
        SELECT fuller.prompt_id FROM prompt bare JOIN prompt fuller USING (title_key)
        WHERE bare.prompt_id = %(prompt_id)s AND bare.text || bare.supporting_text = ''
    ))
)
SELECT a.assignment_id, a.prompt_id
FROM fitting a
LEFT JOIN assignment_class given ON (given.assignment_id, given.class_id) = (a.assignment_id, %(class_id)s::integer)
WHERE a.assignment_id = %(chosen)s::integer OR given.class_id IS NOT NULL OR extract(year FROM a.assigned_on) IN (
    (SELECT year FROM class WHERE class_id = %(class_id)s), extract(year FROM coalesce(%(day)s::date, current_date))
)
-- Of a theme that was set twice, the last one that had been set by that day.
ORDER BY a.assignment_id IS DISTINCT FROM %(chosen)s, given.class_id IS NULL,
    a.assigned_on > coalesce(%(day)s::date, current_date), a.assigned_on DESC, a.assignment_id DESC
LIMIT 1;

-- name: assign
INSERT INTO assignment (prompt_id, assigned_on) VALUES (%(prompt_id)s, coalesce(%(day)s::date, current_date))
RETURNING assignment_id;

-- name: enrol
WITH placed AS MATERIALIZED (
    SELECT student_id, class_id, assignment_id, written_on FROM essay WHERE essay_id = ANY(%(ids)s::integer[])
),
enrolled AS (
    INSERT INTO roster (class_id, student_id)
    SELECT DISTINCT class_id, student_id FROM placed WHERE class_id IS NOT NULL AND student_id IS NOT NULL
    ON CONFLICT DO NOTHING
),
given AS (
    INSERT INTO assignment_class (assignment_id, class_id)
    SELECT DISTINCT assignment_id, class_id FROM placed WHERE assignment_id IS NOT NULL AND class_id IS NOT NULL
    ON CONFLICT DO NOTHING
)
UPDATE assignment a SET assigned_on = first.day
FROM (SELECT assignment_id, min(written_on) AS day FROM placed GROUP BY assignment_id) first
WHERE a.assignment_id = first.assignment_id AND first.day < a.assigned_on AND NOT a.is_kept;

-- name: tidy_links
WITH rosters AS (
    DELETE FROM roster r
    WHERE student_id = ANY(%(student_id)s::integer[]) AND NOT is_kept
        AND NOT EXISTS (SELECT FROM essay e WHERE (e.student_id, e.class_id) = (r.student_id, r.class_id) AND e.is_current)
)
DELETE FROM assignment_class g
WHERE assignment_id = ANY(%(assignment_id)s::integer[]) AND class_id = ANY(%(class_id)s::integer[]) AND NOT is_kept
    AND NOT EXISTS (SELECT FROM essay e WHERE (e.class_id, e.assignment_id) = (g.class_id, g.assignment_id) AND e.is_current);

-- name: tidy_rest
WITH students AS (
    DELETE FROM student s
    WHERE student_id = ANY(%(student_id)s::integer[]) AND NOT EXISTS (SELECT FROM essay WHERE student_id = s.student_id)
        AND NOT EXISTS (SELECT FROM roster WHERE student_id = s.student_id)
),
classes AS (
    DELETE FROM class c
    WHERE class_id = ANY(%(class_id)s::integer[]) AND NOT is_kept AND NOT EXISTS (SELECT FROM essay WHERE class_id = c.class_id)
        AND NOT EXISTS (SELECT FROM roster WHERE class_id = c.class_id)
        AND NOT EXISTS (SELECT FROM assignment_class WHERE class_id = c.class_id)
),
assignments AS (
    DELETE FROM assignment a
    WHERE assignment_id = ANY(%(assignment_id)s::integer[]) AND NOT is_kept
        AND NOT EXISTS (SELECT FROM essay WHERE assignment_id = a.assignment_id)
)
DELETE FROM upload u
WHERE upload_id = ANY(%(upload_id)s::integer[]) AND NOT EXISTS (SELECT FROM essay WHERE upload_id = u.upload_id);
