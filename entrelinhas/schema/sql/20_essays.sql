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
    e.written_on            -- The date that the file gives.
FROM essay e
JOIN essay_file f USING (essay_file_id)
LEFT JOIN student s USING (student_id)
WHERE e.is_current;

-- Grades given by people.
CREATE OR REPLACE VIEW human_grades AS
SELECT
    essay_id,   -- The essay.
    grader,     -- Who gave the grade.
    c1,         -- Competence I, 0 to 200.
    c2,         -- Competence II.
    c3,         -- Competence III.
    c4,         -- Competence IV.
    c5,         -- Competence V.
    total,      -- 0 to 1000.
    created_at  -- When it was stored.
FROM human_grade;

-- What the active model found in each essay.
CREATE OR REPLACE VIEW essay_scores AS
SELECT
    e.essay_id,               -- The essay.
    e.collection,             -- Its collection.
    e.source_key,             -- The id in the user's file.
    p.title AS prompt_title,  -- Its theme.
    s.relevance,              -- 0 to 1; higher is on topic.
    s.off_topic,              -- Whether it seems to answer another prompt.
    s.perplexity,             -- How much its words surprise a masked language model.
    s.word_salad,             -- Whether its words seem to be in no order.
    s.off_topic OR s.word_salad AS needs_review,  -- Whether a teacher should read it first.
    s.model_id                -- The model that scored it.
FROM essays e
JOIN prompt p USING (prompt_id)
JOIN score s ON s.essay_id = e.essay_id AND s.model_id = (SELECT active_model('grader'));
