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

-- Internal: every essay, with its final grade if it has one.
CREATE OR REPLACE VIEW standings AS
SELECT
    e.essay_id, e.collection, e.source_key, e.student, e.student_id, e.class_name, e.prompt_id,
    coalesce(e.written_on, e.created_at::date) AS day,
    CASE WHEN h.total IS NULL THEN s.c1 ELSE h.c1 END AS c1,
    CASE WHEN h.total IS NULL THEN s.c2 ELSE h.c2 END AS c2,
    CASE WHEN h.total IS NULL THEN s.c3 ELSE h.c3 END AS c3,
    CASE WHEN h.total IS NULL THEN s.c4 ELSE h.c4 END AS c4,
    CASE WHEN h.total IS NULL THEN s.c5 ELSE h.c5 END AS c5,
    coalesce(h.total, s.total) AS total,
    CASE WHEN h.total IS NOT NULL THEN 'human' WHEN s.total IS NOT NULL THEN 'model' END AS source,
    h.grader,
    CASE WHEN h.total IS NULL THEN s.annulled END AS annulled
FROM essays e
LEFT JOIN score s ON s.essay_id = e.essay_id AND s.is_shown
LEFT JOIN (
    SELECT * FROM human_grade given
    WHERE NOT EXISTS (
        SELECT FROM human_grade later WHERE later.essay_id = given.essay_id AND later.human_grade_id > given.human_grade_id
    )
) h ON h.essay_id = e.essay_id;

-- The grade that counts: the latest human one, even over an annulment, or else the model's.
CREATE OR REPLACE VIEW final_grades AS
SELECT
    essay_id,    -- The essay.
    collection,  -- Its collection.
    source_key,  -- The id in the user's file.
    student,     -- Who wrote it, where known.
    class_name,  -- Their class.
    c1,          -- Competence I; null where a person gave only the total.
    c2,          -- Competence II.
    c3,          -- Competence III.
    c4,          -- Competence IV.
    c5,          -- Competence V.
    total,       -- 0 to 1000.
    source,      -- human or model.
    grader,      -- The person's name.
    annulled     -- The rule that annuls it, unless a person has graded it.
FROM standings
WHERE total IS NOT NULL;

-- Pairs of grades that disagree by INEP's rule: totals over 100 apart, or a competence over 80.
CREATE OR REPLACE VIEW grade_disagreements AS
SELECT
    a.essay_id,                     -- The essay.
    a.grader,                       -- A person.
    b.grader AS other_grader,       -- Another person, or "model".
    a.total,                        -- The first one's total.
    b.total AS other_total,         -- The other's.
    widest AS competence_gap        -- The widest gap in one competence.
FROM human_grades a
JOIN essays USING (essay_id)
CROSS JOIN LATERAL (
    SELECT grader, c1, c2, c3, c4, c5, total FROM human_grades earlier
    WHERE earlier.essay_id = a.essay_id AND earlier.human_grade_id < a.human_grade_id AND earlier.is_latest
    UNION ALL
    SELECT 'model', c1, c2, c3, c4, c5, total FROM score s
    WHERE s.essay_id = a.essay_id AND s.is_shown
    OFFSET 0
) b
CROSS JOIN greatest(abs(a.c1 - b.c1), abs(a.c2 - b.c2), abs(a.c3 - b.c3), abs(a.c4 - b.c4), abs(a.c5 - b.c5)) widest
WHERE a.is_latest AND (abs(a.total - b.total) > 100 OR widest > 80);
