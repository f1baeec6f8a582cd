-- name: pause_ingest
-- A load that is under way could add a version that this would not see.
SELECT pg_advisory_xact_lock(hashtext('entrelinhas.ingest'), hashtext(collection))
FROM (SELECT DISTINCT collection FROM essay_file ORDER BY 1) collections;

-- name: essay
SELECT essay_id, is_current FROM essay
WHERE essay_id = CASE WHEN %(key)s ~ '^\d{1,9}$' THEN %(key)s::text::integer END;

-- name: student
SELECT essay_id, is_current FROM essay WHERE student_id = %(key)s::integer;

-- name: collection
SELECT essay_id, is_current FROM essay JOIN essay_file USING (essay_file_id) WHERE collection = %(key)s;

-- name: forget_collection
DELETE FROM essay_file WHERE collection = %(key)s;

-- name: students
SELECT student_id, concat_ws(', ', name, email, enrolment, class_key) AS description
FROM student
WHERE email = lower(%(name)s) OR enrolment = %(enrolment)s OR name_key = %(name_key)s OR 'id=' || student_id = %(name)s
ORDER BY student_id;

-- name: title
SELECT title FROM book WHERE book_id = %(book_id)s;

-- name: citing
SELECT DISTINCT a.name
FROM analysis a JOIN analysis_book USING (analysis_id) JOIN book_edition e USING (sha256)
WHERE e.book_id = %(book_id)s
ORDER BY 1;

-- name: lock_book
SELECT FROM book, pg_advisory_xact_lock(hashtext('entrelinhas.ingest_books')) WHERE book_id = %(book_id)s FOR UPDATE OF book;

-- name: topics
SELECT DISTINCT topic_id FROM occurrence WHERE book_id = %(book_id)s;

-- name: erase_analyses
DELETE FROM analysis WHERE name = ANY(%(names)s::text[]);

-- name: erase_book
WITH gone AS (DELETE FROM book WHERE book_id = %(book_id)s RETURNING sha256)
TABLE gone UNION SELECT sha256 FROM book_edition WHERE book_id = %(book_id)s;

-- name: erase_results
-- Pairs and families mix every book's passages. Workers make them again from those that remain.
WITH touched AS (SELECT graph_id FROM graph JOIN space USING (space_id) WHERE topic_id = ANY(%(topic_ids)s::integer[])),
pairs AS (DELETE FROM neighbourhood WHERE graph_id IN (TABLE touched)),
families AS (DELETE FROM pattern USING mining m WHERE m.mining_id = pattern.mining_id AND m.graph_id IN (TABLE touched))
DELETE FROM graph WHERE %(book_id)s = ANY(book_ids);
