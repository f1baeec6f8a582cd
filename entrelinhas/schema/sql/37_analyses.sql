-- The saved analyses.
CREATE OR REPLACE VIEW analyses AS
SELECT
    name,       -- The name it was saved under.
    method,     -- Its topic, words, models, settings and threshold.
    created_at  -- When it was saved.
FROM analysis;

-- The books of each saved analysis, as they were described then.
CREATE OR REPLACE VIEW analysis_books AS
SELECT
    a.name AS analysis,  -- The analysis.
    b.title,             -- The book's title.
    b.author,            -- Its author.
    b.year,              -- Its year.
    b.word_count,        -- Its length.
    b.sha256             -- The hash of its text.
FROM analysis a
JOIN analysis_book b USING (analysis_id);

-- The families of each saved analysis.
CREATE OR REPLACE VIEW analysis_patterns AS
SELECT
    a.name AS analysis,  -- The analysis.
    p.rank,              -- From 1; it names the family within the analysis.
    p.template,          -- What its members share.
    p.example,           -- Its most typical member.
    p.support,           -- How many members it has.
    p.cohesion,          -- The mean cosine between its members.
    p.longest_template,  -- The template at its widest.
    p.longest_support    -- How many members reach that width.
FROM analysis a
JOIN analysis_pattern p USING (analysis_id);

-- The members of those families, with their quotations.
CREATE OR REPLACE VIEW analysis_members AS
SELECT
    a.name AS analysis,  -- The analysis.
    m.rank,              -- The family.
    m.word_group,        -- The target's group.
    m.form,              -- The target, as printed.
    m.text,              -- The window.
    m.similarity,        -- The cosine with the family's example.
    m.quotation,         -- The sentence, verbatim.
    b.title AS book,     -- The book's title.
    b.author,            -- Its author.
    b.year,              -- Its year.
    m.part,              -- The part's heading, as printed.
    m.chapter,           -- The chapter's heading, as printed.
    m.sha256,            -- The hash of the book's text.
    m.start_offset       -- The target's place in that text.
FROM analysis a
JOIN analysis_member m USING (analysis_id)
JOIN analysis_book b USING (analysis_id, sha256);
