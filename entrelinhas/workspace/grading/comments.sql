-- name: add
-- A second click adds nothing.
INSERT INTO comment (essay_id, start_offset, end_offset, text, author)
SELECT %(essay_id)s::integer, %(start)s::integer, %(end)s::integer, %(text)s::text, %(author)s::text
EXCEPT
SELECT essay_id, start_offset, end_offset, text, author FROM comment WHERE essay_id = %(essay_id)s;

-- name: remove
DELETE FROM comment WHERE comment_id = (SELECT comment_id FROM essay_comments WHERE comment_id = %(comment_id)s) RETURNING essay_id;

-- name: names_student
SELECT without_author(%(text)s, student_id) <> %(text)s FROM essay WHERE essay_id = %(essay_id)s;

-- name: save
INSERT INTO saved_comment (text, author) VALUES (%(text)s, %(author)s) ON CONFLICT DO NOTHING;

-- name: forget
DELETE FROM saved_comment WHERE saved_comment_id = %(id)s RETURNING author;
