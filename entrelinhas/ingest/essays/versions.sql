-- name: add_upload
INSERT INTO upload (origin) VALUES (%(origin)s) RETURNING upload_id;

-- name: refresh
UPDATE essay
SET student_id = %(student_id)s, class_id = %(class_id)s, class_name = %(class_name)s, prompt_id = %(prompt_id)s,
    assignment_id = %(assignment_id)s, written_on = %(written_on)s, metadata = %(metadata)s, corrected = %(corrected)s::text[]
WHERE essay_id = %(essay_id)s;

-- name: supersede
-- A text that is only moved or corrected keeps the day on which it came.
WITH old AS (
    UPDATE essay e SET is_current = false, is_pending = false, assignment_id = NULL, student_id = heir.student_id
    FROM essay heir
    WHERE e.essay_id = ANY(%(ids)s) AND heir.previous_id = e.essay_id
    RETURNING e.essay_id, e.sha256, e.file_sha256, e.created_at
),
settled AS (DELETE FROM doubt WHERE essay_id = ANY(%(ids)s))
UPDATE essay e SET created_at = old.created_at
FROM old
WHERE e.previous_id = old.essay_id AND (e.sha256 IN (old.sha256, old.file_sha256) OR e.file_sha256 IS NOT NULL);

-- name: carry_grading
SELECT carry_grading(%(ids)s::integer[]);

-- name: drop_doubts
DELETE FROM doubt WHERE essay_id = ANY(%(ids)s::integer[]);

-- name: add_doubt
INSERT INTO doubt (essay_id, reason, written_name, candidate_ids) VALUES (%s, %s, %s, %s::integer[]);
