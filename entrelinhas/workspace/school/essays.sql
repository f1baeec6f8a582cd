-- name: essay
SELECT e.essay_id, e.title, e.text, e.class_id, e.written_on, c.school,
    coalesce(c.year, extract(year FROM e.written_on)::integer) AS year, d.written_name
FROM essay e
LEFT JOIN class c USING (class_id)
LEFT JOIN doubt d USING (essay_id)
WHERE essay_id = %(essay_id)s AND is_current;

-- name: set_class
UPDATE essay
SET class_id = %(class_id)s, class_name = (SELECT name FROM class WHERE class_id = %(class_id)s),
    corrected = array_remove(corrected, 'class') || '{class}'
WHERE essay_id = ANY(%(ids)s::integer[]);

-- name: set_student
-- An essay with no class takes its student's, if they have only one.
WITH settled AS (DELETE FROM doubt WHERE essay_id = ANY(%(ids)s::integer[])),
own AS (
    SELECT min(class_id) AS class_id, min(name) AS name FROM rosters JOIN class USING (class_id)
    WHERE student_id = %(student_id)s::integer
    HAVING count(*) = 1
)
UPDATE essay
SET student_id = %(student_id)s::integer, corrected = array_remove(corrected, 'student') || '{student}',
    class_id = coalesce(class_id, (SELECT class_id FROM own WHERE 'class' <> ALL(corrected))),
    class_name = coalesce(class_name, (SELECT name FROM own WHERE 'class' <> ALL(corrected)))
WHERE essay_id = ANY(%(ids)s::integer[]);

-- name: set_day
UPDATE essay SET written_on = %(day)s, corrected = array_remove(corrected, 'date') || '{date}' WHERE essay_id = %(essay_id)s;

-- name: keep_theme
UPDATE essay SET corrected = array_remove(corrected, 'theme') || '{theme}' WHERE essay_id = %(essay_id)s;

-- name: move
-- Returns those that were under another prompt. One that was waiting for a prompt simply gets it.
WITH moved AS (
    UPDATE essay e SET assignment_id = a.assignment_id, prompt_id = coalesce(e.prompt_id, a.prompt_id)
    FROM assignment a
    WHERE a.assignment_id = %(assignment_id)s AND e.essay_id = ANY(%(ids)s::integer[])
    RETURNING e.essay_id, e.prompt_id <> a.prompt_id AS is_stale
)
SELECT essay_id FROM moved, pg_notify('entrelinhas_work', '') WHERE is_stale;

-- name: make_versions
WITH made AS (
    INSERT INTO essay (
        previous_id, essay_file_id, upload_id, source_key, title, metadata, corrected, student_id, class_id, class_name, written_on,
        assignment_id, prompt_id, text, sha256, file_sha256
    )
    SELECT essay_id, essay_file_id, upload_id, source_key, title, metadata, corrected, student_id, class_id, class_name, written_on,
        assignment_id, a.prompt_id, coalesce(%(text)s, text), coalesce(%(sha256)s, sha256),
        coalesce(file_sha256, CASE WHEN %(sha256)s::text IS NOT NULL THEN sha256 END)
    FROM essay
    LEFT JOIN assignment a USING (assignment_id)
    WHERE essay_id = ANY(%(ids)s::integer[])
    ORDER BY essay_id
    RETURNING essay_id, previous_id
),
doubted AS (UPDATE doubt d SET essay_id = made.essay_id FROM made WHERE d.essay_id = made.previous_id)
SELECT essay_id FROM made ORDER BY essay_id;

-- name: respell
UPDATE prompt SET title = %(title)s, supporting_text = %(supporting_text)s WHERE prompt_id = %(prompt_id)s AND text = %(text)s;
