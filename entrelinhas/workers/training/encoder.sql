-- name: sentences
SELECT DISTINCT text FROM sentence WHERE book_id = ANY(%(book_ids)s) AND NOT is_heading;
