-- name: lock
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.ingest'), hashtext(%(collection)s));

-- name: file
SELECT essay_file_id FROM essay_file WHERE collection = %(collection)s AND path = %(path)s;

-- name: add_file
INSERT INTO essay_file (collection, path) VALUES (%(collection)s, %(path)s) RETURNING essay_file_id;

-- name: move
-- A document's key is its name.
WITH renamed AS (UPDATE essay SET source_key = %(key)s WHERE essay_file_id = %(id)s AND %(key)s::text IS NOT NULL)
UPDATE essay_file SET path = %(path)s WHERE essay_file_id = %(id)s;

-- name: add_prompt
INSERT INTO prompt (sha256, title, text, supporting_text)
SELECT %(sha256)s, %(title)s, %(text)s, %(supporting_text)s
WHERE NOT EXISTS (SELECT FROM prompt WHERE sha256 = %(sha256)s)
ON CONFLICT DO NOTHING;

-- name: prompt
SELECT prompt_id FROM prompt WHERE sha256 = %(sha256)s;

-- name: stored
SELECT essay_id, source_key, sha256, prompt_id, student_id, class_name, written_on, metadata
FROM essay
WHERE essay_file_id = %(file_id)s AND source_key = ANY(%(keys)s) AND is_current
ORDER BY essay_id;

-- name: twins
SELECT e.essay_id, e.source_key, e.sha256, e.prompt_id, e.student_id, e.class_name, e.written_on, e.metadata,
    f.essay_file_id, f.path, (SELECT name FROM student s WHERE s.student_id = e.student_id) AS student_name
FROM essay e
JOIN essay_file f USING (essay_file_id)
WHERE e.sha256 = ANY(%(hashes)s) AND f.collection = %(collection)s AND f.essay_file_id IS DISTINCT FROM %(file_id)s
ORDER BY e.is_current DESC, e.essay_id;

-- name: refresh
UPDATE essay
SET prompt_id = %(prompt_id)s, student_id = %(student_id)s, class_name = %(class_name)s, written_on = %(written_on)s,
    metadata = %(metadata)s
WHERE essay_id = %(essay_id)s;

-- name: link_rewritten
WITH pairs AS (
    SELECT min(essay_id) AS old_id, max(essay_id) AS new_id
    FROM essay
    WHERE essay_file_id = %(file_id)s AND is_current AND student_id IS NOT NULL
        AND (essay_id >= %(first_new_id)s AND previous_id IS NULL OR essay_id <> ALL(%(ids)s::integer[]))
    GROUP BY student_id, prompt_id, written_on
    HAVING count(*) = 2 AND min(essay_id) < %(first_new_id)s AND max(essay_id) >= %(first_new_id)s
)
UPDATE essay SET previous_id = old_id FROM pairs WHERE essay_id = new_id RETURNING old_id;

-- name: supersede
-- A corrected essay keeps the prompt and the columns that its file no longer gives.
WITH old AS (
    UPDATE essay SET is_current = false, is_pending = false WHERE essay_id = ANY(%(ids)s)
    RETURNING essay_id, prompt_id, student_id, class_name, written_on, metadata
)
UPDATE essay
SET prompt_id = coalesce(essay.prompt_id, old.prompt_id), student_id = coalesce(essay.student_id, old.student_id),
    class_name = coalesce(essay.class_name, old.class_name), written_on = coalesce(essay.written_on, old.written_on),
    metadata = old.metadata || essay.metadata
FROM old
WHERE essay.previous_id = old.essay_id;

-- name: add_grades
INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total)
SELECT * FROM (
    SELECT (g ->> 0)::integer, g ->> 1, (g ->> 2)::integer, (g ->> 3)::integer, (g ->> 4)::integer,
        (g ->> 5)::integer, (g ->> 6)::integer, (g ->> 7)::integer
    FROM jsonb_array_elements(%(grades)s) g
) given (essay_id, grader, c1, c2, c3, c4, c5, total)
WHERE NOT EXISTS (
    SELECT FROM human_grade h
    WHERE h.essay_id = given.essay_id AND (h.grader, h.c1, h.c2, h.c3, h.c4, h.c5, h.total)
        IS NOT DISTINCT FROM (given.grader, given.c1, given.c2, given.c3, given.c4, given.c5, given.total)
);
