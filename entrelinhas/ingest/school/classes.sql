-- name: by_id
SELECT class_id, name, school, year FROM class WHERE class_id = %(class_id)s::bigint;

-- name: holding
SELECT essay_id, class_id FROM essay WHERE sha256 = ANY(%(hashes)s::text[]);

-- name: namesakes
SELECT c.class_id, c.name, c.school, k.year, k.school_key = school_key(%(school)s) AS is_same_school, coalesce((
    SELECT created_at > now() - interval '30 days' FROM essay WHERE class_id = c.class_id ORDER BY essay_id DESC LIMIT 1
), false) AS is_in_use
FROM (
    SELECT class_id, name_key, school_key, year, false AS is_alias FROM class
    UNION ALL
    SELECT class_id, name_key, school_key, year, true FROM class_alias
) k
JOIN class c USING (class_id)
WHERE k.name_key = class_key(%(name)s) AND (%(school)s::text IS NULL OR k.school_key IN ('', school_key(%(school)s)))
ORDER BY k.year DESC, k.is_alias, c.class_id;

-- name: add
INSERT INTO class (name, school, year, name_key, school_key)
VALUES (%(name)s, %(school)s, %(year)s, class_key(%(name)s), school_key(%(school)s))
RETURNING class_id, name, school, year;
