-- Internal: whether two spans share a character, or are the same gap.
CREATE OR REPLACE FUNCTION spans_meet(start_a integer, end_a integer, start_b integer, end_b integer) RETURNS boolean
IMMUTABLE PARALLEL SAFE
RETURN (start_a < end_b AND start_b < end_a) OR (start_a = start_b AND end_a = end_b);

-- The errors marked in each essay, as the student sees them: the model's, less those dismissed, and the teacher's.
CREATE OR REPLACE VIEW essay_marks AS
SELECT
    m.mark_id,         -- What `marks dismiss` takes.
    m.essay_id,        -- The essay.
    m.start_offset,    -- Characters from the start of essays.text.
    m.end_offset,      -- Equal to start_offset for something missing.
    m.kind,            -- Such as spelling, crase or missing_comma.
    substr(e.text, m.start_offset + 1, m.end_offset - m.start_offset) AS passage,  -- The text of the span.
    m.suggestion,      -- What replaces the span; empty to delete it; null if none is known.
    m.explanation,     -- In Portuguese, with the student's words between asterisks; or the teacher's note. May be null.
    m.explanation_en,  -- The same in English. A teacher's note is not translated.
    m.model_id         -- The model that found it; null for a teacher's.
FROM mark m
JOIN essay e USING (essay_id)
-- Under the OR, these stay tests of each mark, and add no relation to the joins that an analyst writes.
WHERE e.is_current AND NOT m.is_dismissal AND (
    m.model_id IS NULL
    OR EXISTS (SELECT FROM score s WHERE s.essay_id = m.essay_id AND s.model_id = m.model_id AND s.is_shown)
    -- A teacher's own mark stands in for the model's of the same span, or of the same kind at that place.
    AND NOT EXISTS (
        SELECT FROM mark hers
        WHERE hers.essay_id = m.essay_id AND hers.model_id IS NULL
            AND spans_meet(hers.start_offset, hers.end_offset, m.start_offset, m.end_offset)
            AND (hers.is_dismissal OR hers.kind = m.kind OR (hers.start_offset, hers.end_offset) = (m.start_offset, m.end_offset))
    )
);

-- The marks that a teacher dismissed. No model's mark is shown at their places.
CREATE OR REPLACE VIEW dismissed_marks AS
SELECT
    m.mark_id,       -- What `marks restore` takes.
    m.essay_id,      -- The essay.
    m.start_offset,  -- As in essay_marks.
    m.end_offset,    -- As in essay_marks.
    m.kind,          -- The kind that the model gave it.
    substr(e.text, m.start_offset + 1, m.end_offset - m.start_offset) AS passage,  -- The text of the span.
    m.suggestion,    -- What the model suggested.
    m.explanation,   -- Its explanation.
    m.explanation_en -- The same in English.
FROM mark m
JOIN essay e USING (essay_id)
WHERE e.is_current AND m.is_dismissal AND m.model_id IS NULL;
