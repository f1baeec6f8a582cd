-- Internal: people's grades under their verdicts. A tangent caps II, III and V at 40, and any other verdict annuls.
CREATE OR REPLACE VIEW ruled_grades AS
SELECT
    h.human_grade_id, h.essay_id, h.grader,
    CASE WHEN v.annuls THEN 0 * h.c1 ELSE h.c1 END AS c1,
    CASE WHEN v.annuls THEN 0 * h.c2 WHEN v.caps THEN least(h.c2, 40) ELSE h.c2 END AS c2,
    CASE WHEN v.annuls THEN 0 * h.c3 WHEN v.caps THEN least(h.c3, 40) ELSE h.c3 END AS c3,
    CASE WHEN v.annuls THEN 0 * h.c4 ELSE h.c4 END AS c4,
    CASE WHEN v.annuls THEN 0 * h.c5 WHEN v.caps THEN least(h.c5, 40) ELSE h.c5 END AS c5,
    CASE
        WHEN v.annuls THEN 0
        WHEN v.caps THEN h.c1 + least(h.c2, 40) + least(h.c3, 40) + h.c4 + least(h.c5, 40)
        ELSE h.total
    END AS total,
    CASE WHEN h.off_topic THEN 'off_topic' ELSE h.other_verdict END AS verdict,
    h.earlier_theme, h.is_from_file, h.created_at,
    NOT EXISTS (
        SELECT FROM human_grade later
        WHERE later.essay_id = h.essay_id AND later.grader = h.grader AND later.human_grade_id > h.human_grade_id
    ) AS is_latest
FROM human_grade h
CROSS JOIN LATERAL (SELECT h.off_topic OR h.other_verdict <> 'tangent', h.other_verdict = 'tangent') v (annuls, caps);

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
      WHEN h.verdict = 'off_topic' OR lower(e.metadata ->> 'off_topic') IN ('true', '1', 'yes', 'sim')
        OR e.metadata ->> 'zero_reason' IN ('off_topic', 'theme_and_other') THEN true
      WHEN coalesce(h.c2, h.total) > 0 THEN false
    END AS off_topic,  -- Whether the person judged it off topic. A zero alone does not say, and gives null.
    h.is_latest,       -- Whether this is that grader's last word on the essay.
    h.created_at,      -- When it was stored.
    h.verdict,         -- tangent, or a ground for annulment such as off_topic; or null. The marks above obey it.
    h.earlier_theme    -- The theme that it was given under, if the essay has another now.
FROM ruled_grades h
JOIN essay e USING (essay_id);

-- Internal: INEP's rule, on two arrays of five marks and their total.
CREATE OR REPLACE FUNCTION grades_disagree(a integer[], b integer[]) RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN abs(a[6] - b[6]) > 100 OR (a[6] = 0) <> (b[6] = 0)
    OR greatest(0, abs(a[1] - b[1]), abs(a[2] - b[2]), abs(a[3] - b[3]), abs(a[4] - b[4]), abs(a[5] - b[5])) > 80;

-- Pairs of grades that disagree by INEP's rule: totals over 100 apart, a competence over 80, or one zero total.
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
WHERE a.is_latest AND grades_disagree(ARRAY[a.c1, a.c2, a.c3, a.c4, a.c5, a.total], ARRAY[b.c1, b.c2, b.c3, b.c4, b.c5, b.total]);

-- Internal: what double grading makes of an essay: one row once anybody has graded it, with no marks while it awaits a grade.
CREATE OR REPLACE FUNCTION double_grade(essay_id integer)
RETURNS TABLE (c1 integer, c2 integer, c3 integer, c4 integer, c5 integer, total integer, verdict text, grader text, awaits text)
STABLE PARALLEL SAFE ROWS 1
BEGIN ATOMIC
    -- Each person's last word, in the order in which they first graded it.
    WITH turns AS MATERIALIZED (
        SELECT g.*, ARRAY[g.c1, g.c2, g.c3, g.c4, g.c5, g.total] AS marks, row_number() OVER (ORDER BY person.first_id) AS turn
        FROM (
            SELECT min(h.human_grade_id) AS first_id, max(h.human_grade_id) AS last_id
            FROM human_grade h WHERE h.essay_id = double_grade.essay_id GROUP BY h.grader
        ) person
        JOIN ruled_grades g ON g.human_grade_id = person.last_id AND g.essay_id = double_grade.essay_id
    ),
    counted AS (
        SELECT CASE
            WHEN NOT grades_disagree(a.marks, b.marks) THEN ARRAY[1, 2]
            WHEN c.turn IS NULL THEN '{}'
            WHEN abs(c.total - a.total) < abs(c.total - b.total) AND NOT grades_disagree(a.marks, c.marks) THEN ARRAY[1, 3]
            WHEN abs(c.total - b.total) < abs(c.total - a.total) AND NOT grades_disagree(b.marks, c.marks) THEN ARRAY[2, 3]
            -- The exam would call a panel. A school's third grader stands for it.
            ELSE ARRAY[3]
        END AS turns, CASE WHEN b.turn IS NULL THEN 'second_grade' ELSE 'third_grade' END AS next
        FROM turns a
        LEFT JOIN turns b ON b.turn = 2
        LEFT JOIN turns c ON c.turn = 3
        WHERE a.turn = 1
    )
    SELECT avg(t.c1) FILTER (WHERE whole), avg(t.c2) FILTER (WHERE whole), avg(t.c3) FILTER (WHERE whole),
        avg(t.c4) FILTER (WHERE whole), avg(t.c5) FILTER (WHERE whole), avg(t.total),
        CASE WHEN count(t.verdict) = count(*) OR max(t.total) = 0 THEN min(t.verdict) END,
        string_agg(t.grader, ', ' ORDER BY t.turn), CASE WHEN count(t.turn) = 0 THEN counted.next END
    FROM counted
    LEFT JOIN turns t ON t.turn = ANY(counted.turns)
    CROSS JOIN LATERAL (SELECT NOT EXISTS (SELECT FROM turns bare WHERE bare.turn = ANY(counted.turns) AND bare.c1 IS NULL)) marks (whole)
    GROUP BY counted.next;
END;

-- The essays of double-graded assignments that somebody has graded.
CREATE OR REPLACE VIEW double_grades AS
SELECT
    e.essay_id,       -- The essay.
    e.assignment_id,  -- Its assignment.
    d.total,          -- The mean of the grades that count; null while it awaits one.
    d.grader,         -- Whose they are.
    d.awaits          -- second_grade, third_grade where the first two disagree, or null.
FROM double_grading
JOIN essay e USING (assignment_id)
CROSS JOIN double_grade(e.essay_id) d
WHERE e.is_current AND EXISTS (SELECT FROM human_grade h WHERE h.essay_id = e.essay_id);
