-- Every grade given by a person. None is ever overwritten: a correction is a later row.
CREATE OR REPLACE VIEW human_grades AS
SELECT
    h.human_grade_id,  -- Higher is later.
    h.essay_id,        -- The essay.
    h.grader,          -- Who gave the grade.
    h.c1,              -- Competence I, 0 to 200; null where only the total was given.
    h.c2,              -- Competence II.
    h.c3,              -- Competence III.
    h.c4,              -- Competence IV.
    h.c5,              -- Competence V.
    h.total,           -- 0 to 1000.
    CASE
      WHEN h.off_topic OR lower(e.metadata ->> 'off_topic') IN ('true', '1', 'yes', 'sim')
        OR e.metadata ->> 'zero_reason' IN ('off_topic', 'theme_and_other') THEN true
      WHEN coalesce(h.c2, h.total) > 0 THEN false
    END AS off_topic,  -- Whether the person judged it off topic. A zero alone does not say, and gives null.
    NOT EXISTS (
      SELECT FROM human_grade later
      WHERE later.essay_id = h.essay_id AND later.grader = h.grader AND later.human_grade_id > h.human_grade_id
    ) AS is_latest,    -- Whether this is that grader's last word on the essay.
    h.created_at       -- When it was stored.
FROM human_grade h
JOIN essay e USING (essay_id);

-- The grade that counts: the latest human one, even over an annulment, or else the model's.
CREATE OR REPLACE VIEW final_grades AS
WITH given AS (
  SELECT essay_id, c1, c2, c3, c4, c5, total, 'human' AS source, grader, NULL AS annulled, human_grade_id AS rank
  FROM human_grade
  UNION ALL
  SELECT essay_id, c1, c2, c3, c4, c5, total, 'model', NULL, annulled, 0
  FROM score WHERE model_id = (SELECT active_model('grader'))
)
SELECT DISTINCT ON (e.essay_id)
    e.essay_id,    -- The essay.
    e.collection,  -- Its collection.
    e.source_key,  -- The id in the user's file.
    e.student,     -- Who wrote it, where known.
    e.class_name,  -- Their class.
    g.c1,          -- Competence I; null where a person gave only the total.
    g.c2,          -- Competence II.
    g.c3,          -- Competence III.
    g.c4,          -- Competence IV.
    g.c5,          -- Competence V.
    g.total,       -- 0 to 1000.
    g.source,      -- human or model.
    g.grader,      -- The person's name.
    g.annulled     -- The rule that annuls it, unless a person has graded it.
FROM essays e
JOIN given g USING (essay_id)
ORDER BY e.essay_id, g.rank DESC;

-- Pairs of grades that disagree by INEP's rule: totals over 100 apart, or a competence over 80.
CREATE OR REPLACE VIEW grade_disagreements AS
WITH given AS NOT MATERIALIZED (
  SELECT essay_id, grader, c1, c2, c3, c4, c5, total, human_grade_id AS rank
  FROM human_grades JOIN essays USING (essay_id) WHERE is_latest
  UNION ALL
  SELECT essay_id, 'model', c1, c2, c3, c4, c5, total, 0 FROM essay_scores
)
SELECT
    a.essay_id,                     -- The essay.
    a.grader,                       -- A person.
    b.grader AS other_grader,       -- Another person, or "model".
    a.total,                        -- The first one's total.
    b.total AS other_total,         -- The other's.
    widest AS competence_gap        -- The widest gap in one competence.
FROM given a
JOIN given b ON b.essay_id = a.essay_id AND b.rank < a.rank
CROSS JOIN greatest(abs(a.c1 - b.c1), abs(a.c2 - b.c2), abs(a.c3 - b.c3), abs(a.c4 - b.c4), abs(a.c5 - b.c5)) widest
WHERE abs(a.total - b.total) > 100 OR widest > 80;
