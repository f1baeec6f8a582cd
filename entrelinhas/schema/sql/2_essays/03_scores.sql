-- What every model found in each essay, the earlier models included.
CREATE OR REPLACE VIEW essay_score_history AS
SELECT
    e.essay_id,               -- The essay.
    e.collection,             -- Its collection.
    e.source_key,             -- The id in the user's file.
    e.student,                -- Who wrote it, where known.
    e.class_name,             -- Their class.
    p.title AS prompt_title,  -- Its theme.
    s.c1,                     -- Competence I, estimated: 0, 40, 80, 120, 160 or 200.
    s.c2,                     -- Competence II.
    s.c3,                     -- Competence III.
    s.c4,                     -- Competence IV.
    s.c5,                     -- Competence V.
    s.total,                  -- Their sum; 0 when annulled.
    s.total_low,              -- The low end of the 80% interval.
    s.total_high,             -- Its high end.
    s.annulled,               -- The rule that annuls the essay, or null.
    s.findings <> '[]' AS needs_review,  -- Whether any rule found something that a teacher should see.
    (SELECT string_agg(f ->> 'rule', ', ') FROM jsonb_array_elements(s.findings) f) AS review_reasons,  -- Those rules.
    s.relevance,              -- 0 to 1; higher is on topic, and below 0.5 is flagged.
    s.off_topic,              -- Whether it seems to answer another prompt.
    s.perplexity,             -- How much its words surprise a masked language model.
    s.word_salad,             -- Whether its words seem to be in no order.
    s.c2_zero_probability,    -- The probability of zero in Competence II, for whatever reason.
    s.c2_low_probability,     -- The probability of 40 or less in Competence II.
    s.model_id,               -- The model that scored it.
    s.is_shown,               -- Whether this is the essay's score in essay_scores.
    s.replaced_in             -- The upgrade_id of the last upgrade that replaced it; null if none has.
FROM essays e
JOIN prompt p USING (prompt_id)
JOIN score s USING (essay_id);

-- Each essay's score. It stays as it is until a user calibrates, or asks for another model's.
CREATE OR REPLACE VIEW essay_scores AS
SELECT
    essay_id,             -- The essay.
    collection,           -- Its collection.
    source_key,           -- The id in the user's file.
    student,              -- Who wrote it, where known.
    class_name,           -- Their class.
    prompt_title,         -- Its theme.
    c1,                   -- Competence I, estimated: 0, 40, 80, 120, 160 or 200.
    c2,                   -- Competence II.
    c3,                   -- Competence III.
    c4,                   -- Competence IV.
    c5,                   -- Competence V.
    total,                -- Their sum; 0 when annulled.
    total_low,            -- The low end of the 80% interval.
    total_high,           -- Its high end.
    annulled,             -- The rule that annuls the essay, or null.
    needs_review,         -- Whether any rule found something that a teacher should see.
    review_reasons,       -- Those rules.
    relevance,            -- 0 to 1; higher is on topic, and below 0.5 is flagged.
    off_topic,            -- Whether it seems to answer another prompt.
    perplexity,           -- How much its words surprise a masked language model.
    word_salad,           -- Whether its words seem to be in no order.
    c2_zero_probability,  -- The probability of zero in Competence II, for whatever reason.
    c2_low_probability,   -- The probability of 40 or less in Competence II.
    model_id              -- The model that scored it.
FROM essay_score_history
WHERE is_shown;

-- Each finding of the exam's rules.
CREATE OR REPLACE VIEW essay_findings AS
SELECT
    s.essay_id,  -- The essay.
    f.rule,      -- The rule, such as off_topic or copied.
    f.effect,    -- annul, cap or review.
    f.measure,   -- The number that the rule decided on.
    f.spans,     -- The evidence, as [start, end] character offsets in the essay's text.
    ARRAY(
        SELECT substr(e.text, (span ->> 0)::integer + 1, (span ->> 1)::integer - (span ->> 0)::integer)
        FROM jsonb_array_elements(f.spans) span
    )::text[]
    AS passages  -- The text of each span.
FROM essay e
JOIN score s ON s.essay_id = e.essay_id AND s.is_shown AND e.is_current
CROSS JOIN jsonb_to_recordset(s.findings) f (rule text, effect text, measure float8, spans jsonb)
WHERE s.findings <> '[]';

-- The measurements behind `explain`.
CREATE OR REPLACE VIEW essay_evidence AS
SELECT
    s.essay_id,  -- The essay.
    s.evidence   -- words, paragraphs, least_fluent, copied, connectives and proposal, with character offsets.
FROM essay e
JOIN score s ON s.essay_id = e.essay_id AND s.is_shown AND e.is_current;

-- How each model's estimates are mapped to a school's own severity.
CREATE OR REPLACE VIEW calibrations AS
SELECT
    model_id,                              -- The model.
    nullif(collection, '') AS collection,  -- Null for the one that serves every other collection.
    slope,                                 -- Each estimate is multiplied by this,
    offsets,                               -- and its competence's offset is added.
    margin,                                -- Half the width of the 80% interval.
    essays,                                -- How many graded essays it was fitted on.
    created_at,                            -- When.
    grader,                                -- Whose grades those were; null for everybody's.
    is_carried                             -- Whether it only reproduces the previous grader's severity.
FROM calibration;
