-- name: given
SELECT grader, ARRAY[c1, c2, c3, c4, c5] AS marks, total, verdict, earlier_theme
FROM ruled_grades WHERE essay_id = %(essay_id)s AND is_latest
ORDER BY human_grade_id;

-- name: of_replaced_text
WITH RECURSIVE versions (id) AS (
    SELECT previous_id FROM essay WHERE essay_id = %(essay_id)s
    UNION
    SELECT e.previous_id FROM versions JOIN essay e ON e.essay_id = versions.id
)
SELECT DISTINCT ON (grader) grader, ARRAY[c1, c2, c3, c4, c5] AS marks, total, verdict, earlier_theme
FROM ruled_grades WHERE essay_id = ANY(ARRAY(SELECT id FROM versions))
ORDER BY grader, essay_id DESC, human_grade_id DESC;

-- name: double_grading
SELECT (SELECT awaits FROM double_grade(essay_id)) FROM essay JOIN double_grading USING (assignment_id) WHERE essay_id = %(essay_id)s;

-- name: double_grades
SELECT e.essay_id, e.student, d.total, d.grader, CASE WHEN d.essay_id IS NULL THEN 'first_grade' ELSE d.awaits END AS awaits
FROM double_grading
JOIN essays e USING (assignment_id)
LEFT JOIN double_grades d USING (essay_id, assignment_id)
WHERE assignment_id = %(assignment_id)s
ORDER BY e.essay_id;

-- name: count_graded_twice
SELECT count(*)
FROM double_grading JOIN essay e USING (assignment_id)
WHERE assignment_id = %(assignment_id)s::bigint AND e.is_current
    AND (SELECT count(DISTINCT grader) FROM human_grade h WHERE h.essay_id = e.essay_id) > 1;

-- name: calibrations
SELECT nullif(collection, '') AS collection, essays, grader, created_at, previous IS NOT NULL AS has_previous
FROM calibration WHERE model_id = active_model('grader')
ORDER BY calibration.collection;

-- name: uncalibrated_bias
SELECT avg(bias)
FROM (
    SELECT avg(s.total - h.total) AS bias
    FROM (SELECT * FROM ruled_grades WHERE is_latest ORDER BY human_grade_id DESC LIMIT 1000) h
    JOIN score s ON s.essay_id = h.essay_id AND s.is_shown AND s.annulled IS NULL
    JOIN essay e ON e.essay_id = h.essay_id AND e.is_current
    JOIN essay_file f USING (essay_file_id)
    WHERE h.total > 0 AND h.verdict IS NULL AND h.earlier_theme IS NULL
        AND NOT EXISTS (SELECT FROM calibration c WHERE c.model_id = s.model_id AND c.collection IN ('', f.collection))
    GROUP BY h.essay_id
) essays
HAVING count(*) >= %(fewest)s;

-- name: saved
SELECT e.essay_id, e.student, h.total, (SELECT awaits FROM double_grades WHERE essay_id = %(essay_id)s) AS awaits
FROM essays e
JOIN ruled_grades h USING (essay_id)
WHERE e.essay_id = %(essay_id)s AND h.grader = %(grader)s AND h.is_latest;

-- name: final_grade
SELECT * FROM final_grades WHERE essay_id = %(essay_id)s;
