-- name: essays
WITH page AS MATERIALIZED (
    SELECT essay_id FROM essays e
    WHERE {selected} AND essay_id < coalesce(%(before)s::bigint, 2147483648)
        AND (%(essay_id)s::bigint IS NULL OR essay_id = %(essay_id)s::bigint)
    ORDER BY essay_id DESC
    LIMIT %(limit)s
)
SELECT e.essay_id, e.collection, e.source_key, e.student_id, e.student, e.class_id, e.class_name, e.assignment_id, e.title,
    -- An essay that came with no id has a hash for its key.
    CASE WHEN e.source_key !~ '^[0-9a-f]{12}(-[0-9]+)?$' THEN e.source_key END AS given_key,
    f.day, p.title AS prompt_title,
    f.c1, f.c2, f.c3, f.c4, f.c5, f.total, f.source, f.grader, f.annulled, f.verdict, f.review_reasons, to_jsonb(s) AS scores,
    CASE WHEN s.essay_id IS NOT NULL THEN 'graded' WHEN e.prompt_id IS NULL THEN 'waiting'
        WHEN EXISTS (SELECT FROM failure WHERE stage = 'grade' AND subject_id = e.essay_id AND is_set_aside) THEN 'failed'
        ELSE 'pending' END AS status
FROM page
JOIN essays e USING (essay_id)
LEFT JOIN prompts p USING (prompt_id)
-- OFFSET 0 has each view looked up by one id, rather than computed whole.
LEFT JOIN LATERAL (SELECT * FROM standings WHERE essay_id = page.essay_id OFFSET 0) f ON true
LEFT JOIN LATERAL (SELECT * FROM essay_scores WHERE essay_id = page.essay_id OFFSET 0) s ON true
ORDER BY e.essay_id DESC;
