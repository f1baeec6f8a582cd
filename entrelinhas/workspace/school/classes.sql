-- name: keep
INSERT INTO class (name, school, year, name_key, school_key, is_kept)
VALUES (
    %(name)s, %(school)s, coalesce(%(year)s::integer, extract(year FROM current_date)), class_key(%(name)s), school_key(%(school)s), true
)
ON CONFLICT (name_key, school_key, year) DO UPDATE SET is_kept = true
RETURNING class_id;

-- name: existing
SELECT class_id FROM class WHERE (name_key, school_key, year) = (class_key(%(name)s), school_key(%(school)s), %(year)s);

-- name: keep_name
INSERT INTO class_alias (class_id, name_key, school_key, year)
SELECT %(into)s, name_key, school_key, year FROM class WHERE class_id = %(class_id)s
ON CONFLICT (name_key, school_key, year) DO UPDATE SET class_id = excluded.class_id;

-- name: edit
WITH renamed AS (UPDATE essay SET class_name = %(name)s WHERE class_id = %(class_id)s AND class_name <> %(name)s)
UPDATE class
SET name = %(name)s, school = %(school)s, year = %(year)s, name_key = class_key(%(name)s), school_key = school_key(%(school)s),
    is_kept = true
WHERE class_id = %(class_id)s;

-- name: in_both
WITH members AS (
    SELECT s.*, class_id, count(*) OVER (PARTITION BY class_id, name_key) AS namesakes
    FROM roster JOIN student s USING (student_id)
    WHERE class_id IN (%(class_id)s, %(into)s)
)
SELECT gone.student_id, kept.student_id AS kept_id
FROM members gone
JOIN members kept USING (name_key, namesakes)
WHERE namesakes = 1 AND (gone.class_id, kept.class_id) = (%(class_id)s, %(into)s) AND gone.student_id <> kept.student_id
    AND (gone.email = kept.email) IS NOT FALSE AND (gone.enrolment = kept.enrolment) IS NOT FALSE;

-- name: merge
WITH enrolled AS (
    INSERT INTO roster (class_id, student_id, is_kept, has_left)
    SELECT %(into)s, student_id, is_kept, has_left FROM roster WHERE class_id = %(class_id)s
    ON CONFLICT (class_id, student_id) DO UPDATE
    SET is_kept = roster.is_kept OR excluded.is_kept, has_left = roster.has_left AND excluded.has_left
),
given AS (
    INSERT INTO assignment_class (assignment_id, class_id, is_kept)
    SELECT assignment_id, %(into)s, is_kept FROM assignment_class WHERE class_id = %(class_id)s
    ON CONFLICT (assignment_id, class_id) DO UPDATE SET is_kept = assignment_class.is_kept OR excluded.is_kept
),
called AS (UPDATE class_alias SET class_id = %(into)s WHERE class_id = %(class_id)s)
UPDATE essay SET class_id = %(into)s, class_name = (SELECT name FROM class WHERE class_id = %(into)s)
WHERE class_id = %(class_id)s;

-- name: remove
DELETE FROM class WHERE class_id = %(class_id)s;
