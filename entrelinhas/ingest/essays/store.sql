-- name: lock
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.ingest'), hashtext(%(collection)s));

-- name: file
SELECT essay_file_id FROM essay_file WHERE collection = %(collection)s AND path = %(path)s;

-- name: add_file
INSERT INTO essay_file (collection, path) VALUES (%(collection)s, %(path)s) RETURNING essay_file_id;

-- name: add_upload
INSERT INTO upload (origin) VALUES ('command') RETURNING upload_id;

-- name: move
-- A document's key is its name.
WITH renamed AS (UPDATE essay SET source_key = %(key)s WHERE essay_file_id = %(id)s AND %(key)s::text IS NOT NULL)
UPDATE essay_file SET path = %(path)s WHERE essay_file_id = %(id)s;

-- name: stored
SELECT essay_id, source_key, text, sha256, prompt_id, student_id, class_name, written_on, metadata, class_id, assignment_id
FROM essay
WHERE essay_file_id = %(file_id)s AND source_key = ANY(%(keys)s) AND is_current
ORDER BY essay_id;

-- name: twins
SELECT e.essay_id, e.source_key, e.sha256, e.prompt_id, e.student_id, e.class_name, e.written_on, e.metadata, e.class_id, e.assignment_id,
    f.essay_file_id, f.path, (SELECT name FROM student s WHERE s.student_id = e.student_id) AS student_name
FROM essay e
JOIN essay_file f USING (essay_file_id)
WHERE e.sha256 = ANY(%(hashes)s) AND f.collection = %(collection)s
    AND CASE WHEN %(in_this_file)s THEN f.essay_file_id = %(file_id)s AND e.is_current
        ELSE f.essay_file_id IS DISTINCT FROM %(file_id)s END
ORDER BY e.is_current DESC, e.essay_id;

-- name: rekey
UPDATE essay SET source_key = %(key)s WHERE essay_id = %(essay_id)s;

-- name: refresh
UPDATE essay
SET prompt_id = %(prompt_id)s, student_id = %(student_id)s, class_name = %(class_name)s, written_on = %(written_on)s,
    metadata = %(metadata)s, class_id = %(class_id)s, assignment_id = %(assignment_id)s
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
    RETURNING essay_id, sha256, text, prompt_id, student_id, class_name, written_on, metadata
),
-- Where only the prompt was corrected, people's grades of the text still hold.
carried AS (
    INSERT INTO human_grade (essay_id, grader, c1, c2, c3, c4, c5, total, off_topic, is_from_file, created_at)
    SELECT new.essay_id, h.grader, h.c1, h.c2, h.c3, h.c4, h.c5, h.total, h.off_topic, h.is_from_file, h.created_at
    FROM old
    JOIN essay new ON new.previous_id = old.essay_id AND new.sha256 = old.sha256
    JOIN human_grade h ON h.essay_id = old.essay_id
    ORDER BY h.human_grade_id
),
-- So do their marks.
marked AS (
    INSERT INTO mark (essay_id, start_offset, end_offset, kind, suggestion, explanation, explanation_en, is_dismissal)
    SELECT new.essay_id, m.start_offset, m.end_offset, m.kind, m.suggestion, m.explanation, m.explanation_en, m.is_dismissal
    FROM old
    JOIN essay new ON new.previous_id = old.essay_id AND new.text = old.text
    JOIN mark m ON m.essay_id = old.essay_id AND m.model_id IS NULL
)
UPDATE essay
SET prompt_id = coalesce(essay.prompt_id, old.prompt_id), student_id = coalesce(essay.student_id, old.student_id),
    class_name = coalesce(essay.class_name, old.class_name), written_on = coalesce(essay.written_on, old.written_on),
    metadata = old.metadata || essay.metadata
FROM old
WHERE essay.previous_id = old.essay_id;
