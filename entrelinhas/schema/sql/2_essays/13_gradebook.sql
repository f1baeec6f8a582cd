-- Internal: what names are sorted by, so that Álvaro comes before Bia in any locale.
CREATE OR REPLACE FUNCTION alphabetical(name text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(lower(normalize(name, NFKD)), '[\u0300-\u036f]', '', 'g');

-- Internal: each class's name, with its school and its year where the workspace has several.
CREATE OR REPLACE VIEW class_labels AS
SELECT class_id, name, school, year, concat_ws(
    ' · ', name,
    CASE WHEN (SELECT count(DISTINCT school_key) > 1 FROM class) THEN school END,
    CASE WHEN (SELECT count(DISTINCT year) > 1 FROM class) THEN year END
) AS label
FROM class;

-- Internal: among one student's essays on a theme, the latest that is not the draft of another.
CREATE OR REPLACE FUNCTION last_rewrite(essay_ids integer[]) RETURNS integer STABLE PARALLEL SAFE
RETURN (
    SELECT id FROM unnest(essay_ids) id
    ORDER BY id IN (SELECT draft_id FROM essay_rewrites WHERE essay_id = ANY(essay_ids)), first_version(id) DESC
    LIMIT 1
);

-- Each student with each assignment that their class was given or that they handed in, and the grade that counts.
CREATE OR REPLACE VIEW gradebook AS
WITH due AS NOT MATERIALIZED (SELECT assignment_id, class_id, student_id FROM assignment_class JOIN rosters USING (class_id))
SELECT
    pair.assignment_id,  -- The assignment.
    pair.class_id,       -- The class that was given it, or else the essay's; null for an essay with no class.
    pair.student_id,     -- The student.
    CASE WHEN f.total IS NOT NULL THEN 'graded' WHEN f.essay_id IS NOT NULL THEN 'pending'
        WHEN a.assigned_on > current_date THEN 'upcoming' ELSE 'missing'
    END AS status,       -- graded, pending (handed in, with no grade yet), missing, or upcoming (not yet given).
    f.essay_id,          -- Their essay, or its rewrite; null if they handed none in.
    f.c1,                -- Competence I, as in final_grades.
    f.c2,                -- Competence II.
    f.c3,                -- Competence III.
    f.c4,                -- Competence IV.
    f.c5,                -- Competence V.
    f.total,             -- 0 to 1000.
    f.source,            -- human or model.
    f.annulled           -- The verdict or the rule that annuls it, or null.
FROM (
    TABLE due
    UNION ALL
    SELECT DISTINCT assignment_id, class_id, student_id
    FROM essay e
    WHERE is_current AND student_id IS NOT NULL
        AND NOT EXISTS (SELECT FROM due WHERE due.assignment_id = e.assignment_id AND due.student_id = e.student_id)
) pair
JOIN assignment a USING (assignment_id)
LEFT JOIN LATERAL (
    SELECT array_agg(essay_id) AS ids FROM essay e
    WHERE e.student_id = pair.student_id AND e.assignment_id = pair.assignment_id AND e.is_current
) own ON true
-- OFFSET 0 has the grade looked up by one id, and the rewrites only for a student with several essays.
LEFT JOIN LATERAL (
    SELECT * FROM standings
    WHERE essay_id = CASE WHEN cardinality(own.ids) > 1 THEN last_rewrite(own.ids) ELSE own.ids[1] END
    OFFSET 0
) f ON true;

-- Each student's essays, with the grade that counts and how many errors were marked.
CREATE OR REPLACE VIEW student_progress AS
SELECT
    f.student_id,     -- The student.
    f.essay_id,       -- The essay. A draft and its rewrite have a row each.
    f.assignment_id,  -- Its assignment.
    f.class_id,       -- Its class.
    f.day,            -- When it was written, or else loaded.
    f.c1,             -- Competence I, as in final_grades.
    f.c2,             -- Competence II.
    f.c3,             -- Competence III.
    f.c4,             -- Competence IV.
    f.c5,             -- Competence V.
    f.total,          -- 0 to 1000; null while it has no grade.
    f.source,         -- human or model.
    f.annulled,       -- The verdict or the rule that annuls it, or null.
    (SELECT count(*) FROM essay_marks m WHERE m.essay_id = f.essay_id) AS marks,  -- Its rows in essay_marks.
    (SELECT nullif(corrected_words, 0) FROM score s WHERE s.essay_id = f.essay_id AND s.is_shown)
    AS words          -- The words in which the model sought errors; null if it sought none.
FROM standings f
WHERE f.student_id IS NOT NULL;

-- How many errors of each kind are marked in each of a student's essays.
CREATE OR REPLACE VIEW student_errors AS
SELECT
    e.student_id,      -- The student.
    e.essay_id,        -- The essay.
    m.kind,            -- As in essay_marks.
    count(*) AS marks  -- How many.
FROM essay e
JOIN essay_marks m USING (essay_id)
WHERE e.student_id IS NOT NULL
GROUP BY e.student_id, e.essay_id, m.kind;
