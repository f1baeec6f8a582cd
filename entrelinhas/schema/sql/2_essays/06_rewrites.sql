-- Internal: the id with which an essay first came, so that correcting it does not make it the later one.
CREATE OR REPLACE FUNCTION first_version(essay_id integer) RETURNS integer STABLE PARALLEL SAFE
RETURN (
    WITH RECURSIVE versions (id) AS (
        SELECT first_version.essay_id
        UNION
        SELECT e.previous_id FROM versions JOIN essay e ON e.essay_id = versions.id
    )
    SELECT min(id) FROM versions
);

-- Each rewrite with its draft: the one that a teacher named, or else the student's previous essay on that theme.
CREATE OR REPLACE VIEW essay_rewrites AS
SELECT
    essay_id,  -- The rewrite.
    draft_id,  -- Its draft.
    is_guess   -- Whether no teacher has said so.
FROM (
    SELECT r.essay_id, r.draft_id, false AS is_guess
    FROM rewrite r
    JOIN essay e ON e.essay_id = r.essay_id AND e.is_current
    JOIN essay draft ON draft.essay_id = r.draft_id AND draft.is_current
    WHERE coalesce(e.student_id = draft.student_id, true)
    UNION ALL
    SELECT e.essay_id, draft.essay_id, true
    FROM essay e
    CROSS JOIN LATERAL (
        SELECT d.essay_id FROM essay d
        WHERE d.student_id = e.student_id AND d.is_current AND d.sha256 <> e.sha256
            AND CASE WHEN d.prompt_id = e.prompt_id THEN
                (coalesce(d.written_on, e.written_on, 'epoch'), first_version(d.essay_id))
                < (coalesce(e.written_on, d.written_on, 'epoch'), first_version(e.essay_id))
            END
            AND NOT EXISTS (SELECT FROM rewrite r WHERE (r.essay_id, r.draft_id) = (d.essay_id, e.essay_id))
        ORDER BY coalesce(d.written_on, e.written_on) DESC, first_version(d.essay_id) DESC
        LIMIT 1
    ) draft
    WHERE e.is_current AND NOT EXISTS (SELECT FROM rewrite r WHERE r.essay_id = e.essay_id)
) pairs;

-- Internal: whether two essays are by one student, or a draft and its rewrite. Neither is then a copy of the other.
CREATE OR REPLACE FUNCTION is_same_work(one_id integer, other_id integer) RETURNS boolean STABLE PARALLEL SAFE
RETURN coalesce(
    (SELECT student_id FROM essay WHERE essay_id = one_id) = (SELECT student_id FROM essay WHERE essay_id = other_id),
    EXISTS (SELECT FROM rewrite WHERE (essay_id, draft_id) IN ((one_id, other_id), (other_id, one_id)))
);
