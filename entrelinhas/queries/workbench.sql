-- name: counts
SELECT (SELECT count(*) FROM essay WHERE is_current) AS essays, (SELECT count(*) FROM book) AS books,
    (SELECT count(*) FROM topic) AS topics, EXISTS (SELECT FROM human_grade) AS has_human_grades;

-- name: state
-- It changes whenever any transaction commits.
SELECT pg_current_snapshot()::text AS state;
