-- name: labelled
WITH judged AS (
    SELECT essay_id, bool_or(off_topic) AS off_topic,
        array_agg(ARRAY[c1, c2, c3, c4, c5, total]) FILTER (WHERE total > 0 AND verdict IS NULL) AS grades
    FROM human_grades
    WHERE is_latest AND earlier_theme IS NULL AND (%(grader)s::text IS NULL OR grader = %(grader)s)
    GROUP BY essay_id
)
SELECT e.essay_id, e.text, e.title, p.title AS prompt_title, p.text AS prompt_text, p.supporting_text,
    j.off_topic, j.grades, s.estimates, s.prior, s.margin, s.total, s.annulled, s.is_prompt_seen, NOT e.is_pending AS is_graded,
    (s.evidence -> 'words')::integer AS words, s.evidence -> 'ceilings' AS ceilings
FROM judged j
JOIN essay e USING (essay_id)
JOIN essay_file f USING (essay_file_id)
JOIN prompt p USING (prompt_id)
LEFT JOIN score s ON s.essay_id = e.essay_id AND s.model_id = %(model_id)s
WHERE e.is_current AND (%(collection)s::text IS NULL OR f.collection = %(collection)s)
ORDER BY e.sha256 COLLATE "C", e.essay_id;
