-- name: classes
SELECT class_id, label FROM class_labels
WHERE %(school)s::text IS NULL OR school_key(school) = school_key(%(school)s) OR class_id = %(class_id)s::bigint
ORDER BY year DESC, school, alphabetical(name);

-- name: assignments
(
    SELECT assignment_id, title, assigned_on FROM assignments
    WHERE NOT %(is_narrowed)s OR assignment_id IN (SELECT assignment_id FROM assignment_classes e WHERE {selected})
    ORDER BY assigned_on DESC, assignment_id DESC
    LIMIT %(limit)s
)
UNION
SELECT assignment_id, title, assigned_on FROM assignments WHERE assignment_id = %(assignment_id)s::bigint
ORDER BY assigned_on DESC, assignment_id DESC;

-- name: scope
SELECT %(school)s::text AS school,
    coalesce((SELECT name FROM classes WHERE class_id = %(class_id)s::bigint), %(class_name)s) AS class_name,
    (SELECT title FROM assignments WHERE assignment_id = %(assignment_id)s::bigint) AS assignment,
    (SELECT CASE WHEN %(pseudonyms)s THEN 'aluno-' || student_id ELSE label END FROM students WHERE student_id = %(student_id)s::bigint) AS student;

-- name: schools
SELECT min(school) FROM class WHERE school IS NOT NULL GROUP BY school_key ORDER BY alphabetical(min(school));

-- name: same_school
SELECT min(school) FROM class WHERE school_key = school_key(%(name)s);
