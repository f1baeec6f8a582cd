-- name: essay
SELECT text, prompt_id FROM essays WHERE essay_id = %(essay_id)s;

-- name: scores
SELECT s.essay_id, s.model_id, m.name AS model_name, m.fingerprint, s.c1, s.c2, s.c3, s.c4, s.c5, s.total, s.total_low, s.total_high,
    s.annulled, s.perplexity, s.c2_zero_probability, s.findings, s.evidence, s.corrected_words,
    EXISTS (SELECT FROM calibration c WHERE c.model_id = s.model_id AND c.collection IN ('', f.collection)) AS is_calibrated,
    f.total AS final_total, f.grader, f.verdict, ARRAY[f.c1, f.c2, f.c3, f.c4, f.c5] AS final_marks
FROM score s
JOIN model m USING (model_id)
-- OFFSET 0 has it looked up for these essays alone.
CROSS JOIN LATERAL (
    SELECT collection, total, grader, verdict, c1, c2, c3, c4, c5 FROM standings WHERE essay_id = s.essay_id OFFSET 0
) f
WHERE s.essay_id = ANY(%(ids)s::integer[]) AND s.is_shown;

-- name: reasons
SELECT competence, level, reason, next_step, reason_en, next_step_en FROM essay_reasons WHERE essay_id = %(essay_id)s
ORDER BY competence;
