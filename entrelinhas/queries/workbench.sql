-- name: counts
SELECT (SELECT count(*) FROM essay WHERE is_current) AS essays, (SELECT count(*) FROM book) AS books,
    (SELECT count(*) FROM topic) AS topics, EXISTS (SELECT FROM human_grade) AS has_human_grades;

-- name: state
-- It changes whenever any transaction commits.
SELECT pg_current_snapshot()::text AS state;

-- name: family
SELECT p.*, l.name, l.is_hidden, m.threshold, (
    SELECT count(DISTINCT book_id) FROM pattern_member JOIN occurrence USING (occurrence_id) WHERE pattern_id = p.pattern_id
) AS books
FROM all_patterns p
JOIN minings m USING (mining_id)
LEFT JOIN mining_labels(%(mining_id)s) l USING (pattern_id)
WHERE pattern_id = %(pattern_id)s;
