-- name: file
SELECT essay_file_id FROM essay_file WHERE collection = %(collection)s AND path = %(path)s;

-- name: add_file
INSERT INTO essay_file (collection, path) VALUES (%(collection)s, %(path)s) RETURNING essay_file_id;

-- name: move
-- A document's key is its name.
WITH renamed AS (UPDATE essay SET source_key = %(key)s WHERE essay_file_id = %(id)s AND %(key)s::text IS NOT NULL)
UPDATE essay_file SET path = %(path)s WHERE essay_file_id = %(id)s;

-- name: essays
-- The stored essays for which the condition that follows holds, with the hash that their file gave them.
SELECT e.essay_id, e.source_key, coalesce(e.file_sha256, e.sha256) AS sha256, e.text, e.metadata, e.corrected, e.is_current,
    e.student_id, e.class_id, e.class_name, e.prompt_id, e.assignment_id, e.written_on, f.essay_file_id, f.path,
    (SELECT name FROM student s WHERE s.student_id = e.student_id) AS student_name,
    (SELECT written_name FROM doubt d WHERE d.essay_id = e.essay_id) AS written_name
FROM essay e
JOIN essay_file f USING (essay_file_id)
WHERE {condition}
ORDER BY e.is_current DESC, e.essay_id;

-- name: with_keys
e.essay_file_id = %(file_id)s AND e.source_key = ANY(%(keys)s) AND e.is_current

-- name: in_this_file
e.essay_file_id = %(file_id)s AND e.is_current

-- name: own_twins
(e.sha256 = ANY(%(hashes)s) OR e.file_sha256 = ANY(%(hashes)s)) AND e.essay_file_id = %(file_id)s AND e.is_current

-- name: twins
(e.sha256 = ANY(%(hashes)s) OR e.file_sha256 = ANY(%(hashes)s)) AND f.collection = %(collection)s
    AND f.essay_file_id IS DISTINCT FROM %(file_id)s

-- name: by_same_student
e.essay_id = (
    SELECT max(essay_id) FROM essay
    WHERE student_id = %(student_id)s AND assignment_id = %(assignment_id)s AND is_current
)

-- name: rekey
UPDATE essay SET source_key = %(key)s WHERE essay_id = %(essay_id)s;

-- name: link_rewritten
WITH pairs AS (
    SELECT min(essay_id) AS old_id, max(essay_id) AS new_id
    FROM essay
    WHERE essay_file_id = %(file_id)s AND is_current AND student_id IS NOT NULL AND essay_id <> ALL(%(apart)s::integer[])
        AND (essay_id >= %(first_new_id)s AND previous_id IS NULL OR essay_id <> ALL(%(ids)s::integer[]))
    GROUP BY student_id, prompt_id, written_on
    HAVING count(*) = 2 AND min(essay_id) < %(first_new_id)s AND max(essay_id) >= %(first_new_id)s
)
UPDATE essay e
SET previous_id = old_id, class_id = coalesce(e.class_id, old.class_id), class_name = coalesce(e.class_name, old.class_name),
    metadata = old.metadata || e.metadata
FROM pairs
JOIN essay old ON old.essay_id = old_id
WHERE e.essay_id = new_id
RETURNING old_id, new_id;
