-- name: collections
SELECT DISTINCT collection FROM essay_file ORDER BY collection;

-- name: graders
SELECT DISTINCT grader FROM human_grade ORDER BY grader;

-- name: metadata_columns
SELECT DISTINCT jsonb_object_keys(metadata) FROM essays UNION VALUES ('collection'), ('grader'), ('class')
ORDER BY 1;
