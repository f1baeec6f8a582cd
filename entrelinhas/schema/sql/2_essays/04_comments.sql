-- What teachers wrote to the student, on a passage or on the whole essay.
CREATE OR REPLACE VIEW essay_comments AS
SELECT
    c.comment_id,    -- What `comments remove` takes.
    c.essay_id,      -- The essay.
    c.start_offset,  -- Characters from the start of essays.text; null for a comment on the whole.
    c.end_offset,    -- Where the passage ends.
    substr(e.text, c.start_offset + 1, c.end_offset - c.start_offset) AS passage,  -- Its text.
    c.text,          -- The comment.
    c.author,        -- Who wrote it, where known.
    c.created_at     -- When.
FROM comment c
JOIN essay e USING (essay_id)
WHERE e.is_current;

-- The comments that teachers keep to use again.
CREATE OR REPLACE VIEW saved_comments AS
SELECT
    saved_comment_id,             -- What `comments forget` takes.
    text,                         -- The comment.
    nullif(author, '') AS author  -- Whose it is; null for one that is offered to everybody.
FROM saved_comment;
