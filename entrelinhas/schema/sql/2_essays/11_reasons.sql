-- Why the model gave each competence its level, and what would most surely raise it.
CREATE OR REPLACE VIEW essay_reasons AS
SELECT
    r.essay_id,     -- The essay.
    r.competence,   -- From 1 to 5.
    (ARRAY[s.c1, s.c2, s.c3, s.c4, s.c5])[r.competence] AS level,  -- As in essay_scores.
    r.reason,       -- In Portuguese, with the student's words between asterisks.
    r.next_step,    -- The one change to make.
    r.reason_en,    -- The reason in English.
    r.next_step_en  -- The next step in English.
FROM reason r
JOIN score s USING (essay_id, model_id)
WHERE s.is_shown AND (SELECT e.is_current FROM essay e WHERE e.essay_id = r.essay_id);
