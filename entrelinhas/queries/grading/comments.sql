-- name: of_essay
SELECT comment_id, start_offset, end_offset, passage, text, author FROM essay_comments WHERE essay_id = %(essay_id)s
ORDER BY start_offset NULLS FIRST, comment_id;

-- name: saved
SELECT * FROM saved_comments WHERE coalesce(lower(author) = lower(%(author)s), true) ORDER BY saved_comment_id;
