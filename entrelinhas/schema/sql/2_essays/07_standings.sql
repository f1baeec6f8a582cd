-- The near-identical essays of different students, from each side. Workers find them once grading is done.
CREATE OR REPLACE VIEW near_copies AS
SELECT
    n.essay_id,        -- An essay.
    n.other_essay_id,  -- The other. Nothing says which copied which.
    n.share,           -- The share of the shorter one's phrases that both have.
    EXISTS (
        SELECT FROM human_grade h WHERE h.essay_id = n.essay_id AND NOT h.is_from_file AND h.created_at > other.created_at
    ) AS is_reviewed   -- Whether a person has graded this essay here since the other came.
FROM near_copy n
JOIN essay e ON e.essay_id = n.essay_id AND e.is_current
JOIN essay other ON other.essay_id = n.other_essay_id AND other.is_current
WHERE e.student_id IS DISTINCT FROM other.student_id OR e.student_id IS NULL;

-- Internal: why a teacher should look at an essay, or at a version of it. Her grade settles it.
CREATE OR REPLACE VIEW essay_reviews AS
SELECT
    essay_id,  -- The essay, which may have several rows.
    reason     -- The rules of essay_findings that it meets, or near_copy, theme_changed, second_grade or third_grade.
FROM (
    SELECT s.essay_id, (SELECT string_agg(f ->> 'rule', ', ') FROM jsonb_array_elements(s.findings) f) AS reason
    FROM score s
    WHERE s.is_shown AND s.findings <> '[]' AND NOT EXISTS (SELECT FROM human_grade h WHERE h.essay_id = s.essay_id)
    UNION ALL
    SELECT DISTINCT essay_id, 'near_copy' FROM near_copies WHERE NOT is_reviewed
    UNION ALL
    SELECT DISTINCT h.essay_id, 'theme_changed'
    FROM human_grade h
    JOIN essay e USING (essay_id)
    WHERE e.is_current AND h.earlier_theme IS NOT NULL AND NOT EXISTS (
        SELECT FROM human_grade later
        WHERE later.essay_id = h.essay_id AND later.human_grade_id > h.human_grade_id
            -- In double grading each person answers for their own grade.
            AND (later.grader = h.grader OR NOT EXISTS (SELECT FROM double_grading d WHERE d.assignment_id = e.assignment_id))
    )
    UNION ALL
    SELECT essay_id, awaits FROM double_grades WHERE awaits IS NOT NULL
) reasons;

-- Internal: every essay, with its final grade if it has one.
CREATE OR REPLACE VIEW standings AS
SELECT
    e.essay_id, e.collection, e.source_key, e.student, e.student_id, e.class_name, e.prompt_id,
    coalesce(
        e.written_on,
        (SELECT a.assigned_on FROM assignment a WHERE a.assignment_id = e.assignment_id AND a.is_kept),
        e.created_at::date
    ) AS day,
    CASE WHEN h.total IS NULL THEN s.c1 ELSE h.c1 END AS c1,
    CASE WHEN h.total IS NULL THEN s.c2 ELSE h.c2 END AS c2,
    CASE WHEN h.total IS NULL THEN s.c3 ELSE h.c3 END AS c3,
    CASE WHEN h.total IS NULL THEN s.c4 ELSE h.c4 END AS c4,
    CASE WHEN h.total IS NULL THEN s.c5 ELSE h.c5 END AS c5,
    coalesce(h.total, s.total) AS total,
    CASE WHEN h.total IS NOT NULL THEN 'human' WHEN s.total IS NOT NULL THEN 'model' END AS source,
    h.grader,
    CASE WHEN h.total IS NULL THEN s.annulled ELSE nullif(h.verdict, 'tangent') END AS annulled,
    h.verdict, e.class_id, e.assignment_id,
    (SELECT string_agg(r.reason, ', ') FROM essay_reviews r WHERE r.essay_id = e.essay_id) AS review_reasons
FROM essays e
LEFT JOIN score s ON s.essay_id = e.essay_id AND s.is_shown
LEFT JOIN (
    SELECT given.essay_id, counted.*
    FROM ruled_grades given
    CROSS JOIN LATERAL (
        SELECT EXISTS (SELECT FROM essay JOIN double_grading USING (assignment_id) WHERE essay.essay_id = given.essay_id) OFFSET 0
    ) its (is_double)
    CROSS JOIN LATERAL (
        SELECT given.c1, given.c2, given.c3, given.c4, given.c5, given.total, given.verdict, given.grader WHERE NOT is_double
        UNION ALL
        SELECT c1, c2, c3, c4, c5, total, verdict, grader FROM double_grade(given.essay_id) WHERE is_double
        LIMIT 1
    ) counted
    WHERE NOT EXISTS (
        SELECT FROM human_grade later WHERE later.essay_id = given.essay_id AND later.human_grade_id > given.human_grade_id
    )
) h ON h.essay_id = e.essay_id;

-- The grade that counts: the latest human one, or the mean in double grading, even over an annulment; or else the model's.
CREATE OR REPLACE VIEW final_grades AS
SELECT
    essay_id,       -- The essay.
    collection,     -- Its collection.
    source_key,     -- The id in the user's file.
    student,        -- Who wrote it, where known.
    class_name,     -- Their class.
    c1,             -- Competence I; null where a person gave only the total.
    c2,             -- Competence II.
    c3,             -- Competence III.
    c4,             -- Competence IV.
    c5,             -- Competence V.
    total,          -- 0 to 1000.
    source,         -- human or model.
    grader,         -- The person's name, or both names in double grading.
    annulled,       -- The ground on which a person annulled it or, if nobody has graded it, the model's rule.
    verdict,        -- The person's verdict: that ground, or tangent.
    review_reasons AS to_review  -- Why a teacher should still look at it, or null: the model's rules, near_copy, theme_changed, second_grade or third_grade.
FROM standings
WHERE total IS NOT NULL;
