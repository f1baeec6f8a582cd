-- name: collections
SELECT DISTINCT collection FROM essay_file ORDER BY collection;

-- name: graders
SELECT DISTINCT grader FROM human_grade ORDER BY grader;

-- name: metadata_columns
SELECT DISTINCT jsonb_object_keys(metadata) FROM essays UNION VALUES ('collection'), ('grader'), ('class')
ORDER BY 1;

-- name: essay
SELECT text, prompt_id FROM essays WHERE essay_id = %(essay_id)s;

-- name: score
SELECT s.model_id, m.name AS model_name, m.fingerprint, s.c1, s.c2, s.c3, s.c4, s.c5, s.total, s.total_low, s.total_high,
    s.annulled, s.perplexity, s.c2_zero_probability, s.findings, s.evidence, s.corrected_words,
    EXISTS (SELECT FROM calibration c WHERE c.model_id = s.model_id AND c.collection IN ('', f.collection)) AS is_calibrated,
    f.total AS final_total, f.grader, f.verdict, ARRAY[f.c1, f.c2, f.c3, f.c4, f.c5] AS final_marks
FROM score s
JOIN model m USING (model_id)
JOIN final_grades f USING (essay_id)
WHERE s.essay_id = %(essay_id)s AND s.is_shown;

-- name: reasons
SELECT competence, level, reason, next_step, reason_en, next_step_en FROM essay_reasons WHERE essay_id = %(essay_id)s
ORDER BY competence;

-- name: final_grade
SELECT * FROM final_grades WHERE essay_id = %(essay_id)s;

-- name: copies
SELECT c.essay_id, a.source_key, a.student, c.other_essay_id, b.source_key AS other_source_key,
    b.student AS other_student, c.share
FROM (
    SELECT * FROM essay_copies WHERE %(collection)s::text IS NULL
    UNION ALL
    SELECT essay_id, other_essay_id, share FROM copies_in(%(collection)s) WHERE %(collection)s::text IS NOT NULL
) c
JOIN essays a USING (essay_id)
JOIN essays b ON b.essay_id = c.other_essay_id
ORDER BY c.share DESC, c.essay_id, c.other_essay_id;

-- name: disagreements
SELECT d.essay_id, e.source_key, d.grader, d.total, d.other_grader, d.other_total, d.competence_gap
FROM grade_disagreements d
JOIN essays e USING (essay_id)
WHERE %(collection)s::text IS NULL OR e.collection = %(collection)s
ORDER BY d.essay_id, d.grader, d.other_grader;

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
