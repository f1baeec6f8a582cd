-- The themes that essays answer.
CREATE OR REPLACE VIEW prompts AS
SELECT
    prompt_id,       -- The workspace's id, not the one in the user's file.
    title,           -- The theme.
    text,            -- The instructions, if any.
    supporting_text  -- The motivating texts, if any.
FROM prompt;

-- The latest version of each essay.
CREATE OR REPLACE VIEW essays AS
SELECT
    e.essay_id,             -- The workspace's id.
    e.prompt_id,            -- Null while the essay waits for its prompt.
    f.collection,           -- The collection that it was loaded into.
    f.path AS source_file,  -- The file that it came from.
    e.source_key,           -- The id in that file, or the name of a one-essay file.
    e.title,                -- The essay's own title.
    e.text,                 -- The essay.
    e.metadata,             -- The file's other columns.
    e.previous_id,          -- The version that this one replaced.
    e.created_at,           -- When it was loaded.
    e.student_id,           -- Who wrote it; null where unknown.
    coalesce(s.name, s.email, s.enrolment) AS student,  -- What to call them.
    e.class_name,           -- Their class at the time.
    e.written_on,           -- The date that the file or a teacher gives.
    e.class_id,             -- That class; null where unknown.
    e.assignment_id,        -- The assignment that it answers; null while it waits for its prompt.
    e.upload_id             -- The upload that brought this version.
FROM essay e
JOIN essay_file f USING (essay_file_id)
LEFT JOIN student s USING (student_id)
WHERE e.is_current;
