-- name: disagreements
SELECT d.essay_id, e.source_key, d.grader, d.total, d.other_grader, d.other_total, d.competence_gap
FROM grade_disagreements d
JOIN essays e USING (essay_id)
WHERE %(collection)s::text IS NULL OR e.collection = %(collection)s
ORDER BY d.essay_id, d.grader, d.other_grader
LIMIT %(limit)s;

-- name: comparisons
SELECT e.essay_id, p.title AS prompt_title, ARRAY[h.c1, h.c2, h.c3, h.c4, h.c5, h.total] AS human,
    h.off_topic AS human_off_topic, ARRAY[s.c1, s.c2, s.c3, s.c4, s.c5, s.total] AS model, s.total_low, s.total_high,
    s.annulled IS NOT NULL AS annulled, s.off_topic, s.word_salad, s.c2_zero_probability, s.c2_low_probability,
    s.perplexity, (s.evidence -> 'words')::integer AS words,
    (jsonb_build_object('collection', e.collection, 'grader', h.grader, 'class', e.class_name) || e.metadata)
        ->> %(by)s::text AS group_name,
    s.is_prompt_seen
FROM human_grades h
JOIN essays e USING (essay_id)
JOIN prompt p USING (prompt_id)
LEFT JOIN score s ON s.essay_id = e.essay_id AND s.model_id = %(model_id)s
WHERE h.is_latest AND h.earlier_theme IS NULL AND (%(collection)s::text IS NULL OR e.collection = %(collection)s)
    AND (%(grader)s::text IS NULL OR h.grader = %(grader)s)
ORDER BY e.essay_id, h.grader;
