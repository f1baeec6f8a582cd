-- name: student
SELECT name, email, enrolment FROM student WHERE student_id = %(student_id)s;

-- name: taken
-- A classmate may have the same name only where something else tells the two apart.
SELECT coalesce(name, email) FROM student s
WHERE student_id <> %(student_id)s AND (
    email = %(email)s
    OR name_key = %(name_key)s AND (email <> %(email)s) IS NOT TRUE AND (enrolment <> %(enrolment)s) IS NOT TRUE
        AND name_key IS DISTINCT FROM (SELECT name_key FROM student WHERE student_id = %(student_id)s)
        AND EXISTS (
            SELECT FROM rosters own JOIN rosters mate USING (class_id)
            WHERE (own.student_id, mate.student_id) = (%(student_id)s, s.student_id)
        )
)
LIMIT 1;

-- name: keep_name
-- One word could be any classmate's next week, so it holds only for the essays that are here.
WITH old AS (SELECT *, coalesce(strpos(name, ' ') > 0, false) AS is_whole FROM student WHERE student_id = %(student_id)s),
pinned AS (
    UPDATE essay e SET corrected = corrected || '{student}' FROM old
    WHERE e.student_id = old.student_id AND NOT old.is_whole AND 'student' <> ALL(corrected)
)
INSERT INTO student_alias (student_id, name, name_key, email, enrolment)
SELECT %(into)s, name, CASE WHEN is_whole THEN name_key END, CASE WHEN %(is_merged)s THEN email END,
    CASE WHEN %(is_merged)s THEN enrolment END
FROM old
WHERE is_whole OR %(is_merged)s AND coalesce(email, enrolment) IS NOT NULL;

-- name: edit
UPDATE student SET name = %(name)s, name_key = %(name_key)s, email = %(email)s, enrolment = %(enrolment)s
WHERE student_id = %(student_id)s;

-- name: merge
WITH enrolled AS (
    INSERT INTO roster (class_id, student_id, is_kept, has_left)
    SELECT class_id, %(into)s, is_kept, has_left FROM roster WHERE student_id = %(student_id)s
    ON CONFLICT (class_id, student_id) DO UPDATE
    SET is_kept = roster.is_kept OR excluded.is_kept, has_left = roster.has_left AND excluded.has_left
),
called AS (UPDATE student_alias SET student_id = %(into)s WHERE student_id = %(student_id)s),
doubted AS (
    UPDATE doubt SET candidate_ids = array_replace(array_remove(candidate_ids, %(into)s::integer), %(student_id)s::integer, %(into)s::integer)
    WHERE %(student_id)s = ANY(candidate_ids)
)
UPDATE essay SET student_id = %(into)s WHERE student_id = %(student_id)s;

-- name: absorb
WITH gone AS (DELETE FROM student WHERE student_id = %(student_id)s RETURNING *)
UPDATE student s
SET name = coalesce(s.name, gone.name), name_key = coalesce(s.name_key, gone.name_key), email = coalesce(s.email, gone.email),
    enrolment = coalesce(s.enrolment, gone.enrolment)
FROM gone
WHERE s.student_id = %(into)s;
