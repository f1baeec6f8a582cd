-- name: find
SELECT min(prompt_id) FROM prompt
WHERE sha256 = %(sha256)s
    OR title_key = theme_key(%(title)s) AND texts_key = theme_key(%(text)s::text || %(supporting_text)s::text);

-- name: add
INSERT INTO prompt (sha256, title, text, supporting_text, title_key, texts_key)
VALUES (
    %(sha256)s, %(title)s, %(text)s, %(supporting_text)s,
    theme_key(%(title)s), theme_key(%(text)s::text || %(supporting_text)s::text)
)
RETURNING prompt_id;

-- name: assigned
SELECT title, text, supporting_text, ARRAY(SELECT class_id FROM assignment_class WHERE assignment_id = a.assignment_id) AS class_ids
FROM assignment a
JOIN prompt USING (prompt_id)
WHERE assignment_id = %(assignment_id)s::bigint;
