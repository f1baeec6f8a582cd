-- name: versions
-- An earlier version may be under a student whom its file has since corrected.
SELECT essay_id, is_current FROM essay
WHERE essay_id = %(essay_id)s::bigint OR student_id = %(student_id)s::integer AND is_current OR upload_id = %(upload_id)s::integer
    OR essay_file_id = ANY(ARRAY(SELECT essay_file_id FROM essay_file WHERE collection = %(collection)s::text));

-- name: forget_collection
DELETE FROM essay_file WHERE collection = %(collection)s;

-- name: disown
UPDATE essay SET student_id = NULL WHERE student_id = %(student_id)s;

-- name: remove_student
WITH doubted AS (
    UPDATE doubt SET candidate_ids = array_remove(candidate_ids, %(student_id)s::integer) WHERE %(student_id)s = ANY(candidate_ids)
)
DELETE FROM student WHERE student_id = %(student_id)s;

-- name: class_essays
SELECT essay_id FROM essay WHERE class_id = %(class_id)s AND is_current LIMIT 1;

-- name: remove_class
WITH unclassed AS (UPDATE essay SET class_id = NULL, class_name = NULL WHERE class_id = %(class_id)s),
gone AS (DELETE FROM class WHERE class_id = %(class_id)s)
SELECT student_id FROM roster WHERE class_id = %(class_id)s;

-- name: restore
WITH RECURSIVE leaving AS (SELECT essay_id, previous_id, is_current FROM essay WHERE essay_id = ANY(%(ids)s::integer[])),
chains (earlier_id, essay_id, is_current) AS (
    SELECT previous_id, essay_id, is_current FROM leaving l
    WHERE previous_id IS NOT NULL AND NOT EXISTS (SELECT FROM leaving WHERE essay_id = l.previous_id)
    UNION ALL
    SELECT c.earlier_id, l.essay_id, l.is_current FROM chains c JOIN leaving l ON l.previous_id = c.essay_id
),
relinked AS (
    UPDATE essay e SET previous_id = c.earlier_id FROM chains c
    WHERE e.previous_id = c.essay_id AND NOT EXISTS (SELECT FROM leaving WHERE essay_id = e.essay_id)
)
UPDATE essay e SET is_current = true, is_pending = NOT EXISTS (SELECT FROM score s WHERE s.essay_id = e.essay_id AND is_shown)
FROM chains c
WHERE e.essay_id = c.earlier_id AND c.is_current
RETURNING e.essay_id, e.prompt_id, e.class_id, coalesce(e.written_on, e.created_at::date) AS day;

-- name: reassign
UPDATE essay SET assignment_id = %(assignment_id)s WHERE essay_id = %(essay_id)s;
