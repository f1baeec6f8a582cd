-- name: versions
WITH RECURSIVE versions (essay_id, previous_id) AS (
    SELECT essay_id, previous_id FROM essay WHERE essay_id = ANY(%(ids)s::integer[])
    UNION
    SELECT e.essay_id, e.previous_id
    FROM versions v, LATERAL (
        SELECT essay_id, previous_id FROM essay WHERE essay_id = v.previous_id
        UNION ALL
        SELECT essay_id, previous_id FROM essay WHERE previous_id = v.essay_id
    ) e
)
SELECT essay_id FROM versions;

-- name: erase_essays
WITH forgiven AS (DELETE FROM failure WHERE stage = 'grade' AND subject_id = ANY(%(ids)s::integer[]))
DELETE FROM essay e USING essay_file f
WHERE e.essay_id = ANY(%(ids)s::integer[]) AND f.essay_file_id = e.essay_file_id
RETURNING f.collection, f.path, e.source_key, e.sha256, e.prompt_id, e.student_id, e.is_current,
    (SELECT origin FROM upload u WHERE u.upload_id = e.upload_id), ARRAY(
        SELECT unnest(array_remove(ARRAY[email, enrolment, name_key], NULL)) FROM student s WHERE s.student_id = e.student_id
        UNION
        SELECT unnest(array_remove(ARRAY[email, enrolment, name_key], NULL)) FROM student_alias s WHERE s.student_id = e.student_id
    ) AS identifiers;

-- name: forget_files
-- A file's name or a row's id may be a student's, and the messages of past runs repeat them.
WITH gone AS (
    DELETE FROM essay_file f
    WHERE path = ANY(%(paths)s::text[]) AND NOT EXISTS (SELECT FROM essay WHERE essay_file_id = f.essay_file_id)
    RETURNING path
),
leaving AS MATERIALIZED (
    SELECT name, name_key, email
    FROM (SELECT student_id, name, name_key, email FROM student UNION ALL SELECT student_id, name, name_key, email FROM student_alias) s
    WHERE student_id = ANY(%(students)s::integer[]) AND NOT EXISTS (SELECT FROM essay WHERE student_id = s.student_id)
),
-- A photo that was left out of an upload may be called by a first name alone.
uploads AS (
    UPDATE upload
    SET problems = ARRAY(
        SELECT problem
        FROM unnest(problems) problem, regexp_replace(alphabetical(problem), '[^a-z0-9]', '', 'g') folded
        WHERE NOT EXISTS (
            SELECT FROM leaving
            WHERE strpos(folded, name_key) > 0 OR strpos(lower(problem), email) > 0
                OR split_part(alphabetical(name), ' ', 1) = ANY(regexp_split_to_array(alphabetical(problem), '[^a-z]+'))
        )
    )
    WHERE problems <> '{}'
)
UPDATE source_run
SET problems = ARRAY(
    SELECT problem
    FROM unnest(problems) problem, regexp_replace(alphabetical(problem), '[^a-z0-9]', '', 'g') folded
    WHERE NOT EXISTS (SELECT FROM gone WHERE starts_with(problem, path))
        AND NOT EXISTS (SELECT FROM leaving WHERE strpos(folded, name_key) > 0 OR strpos(lower(problem), email) > 0)
)
WHERE problems <> '{}';
