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
    p.longest_support,   -- How many members reach that width.
    p.query,             -- The template in CQL.
    p.matches,           -- How many hits that query had.
    p.name               -- The scholar's name for it, if it had one.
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

-- The distribution of each saved analysis's word groups, and of its families where they occur.
CREATE OR REPLACE VIEW analysis_distribution AS
SELECT
    a.name AS analysis,  -- The analysis.
    c.facet,             -- book, author, movement, decade or speech.
    c.rank,              -- The family; null for a word group.
    c.feature,           -- The word group, or the family's template.
    c.value,             -- The facet's value.
    c.words,             -- How many words have that value.
    c.count,             -- The feature's uses among them.
    c.per_10k,           -- Those per 10,000 words.
    c.dispersion,        -- Gries's DP over the facet.
    c.number             -- The order of the rows.
FROM analysis a
JOIN analysis_count c USING (analysis_id);

-- The keyness of each saved analysis's word groups and families. Its method names the two sides.
CREATE OR REPLACE VIEW analysis_keyness AS
SELECT
    a.name AS analysis,   -- The analysis.
    k.rank,               -- The family; null for a word group.
    k.feature,            -- The word group, or the family's template.
    k.focus_count,        -- Its uses in the focus.
    k.reference_count,    -- Its uses in the reference.
    k.focus_per_10k,      -- Per 10,000 words of the focus.
    k.reference_per_10k,  -- Per 10,000 words of the reference.
    k.log_likelihood,     -- As in keyness().
    k.log_ratio,          -- The binary logarithm of the ratio of the rates.
    k.log_ratio_low,      -- The low end of its 95% interval; null where the books are too few.
    k.log_ratio_high,     -- The high end.
    k.number              -- The order of the rows.
FROM analysis a
JOIN analysis_key k USING (analysis_id);

-- The sketch of each word group of each saved analysis.
CREATE OR REPLACE VIEW analysis_sketches AS
SELECT
    a.name AS analysis,  -- The analysis.
    f.word_group,        -- The group.
    f.relation,          -- Such as does, undergoes or described_as.
    f.filler,            -- The lemma of the other word.
    f.count,             -- How often the group has that relation to it.
    f.frequency,         -- How often any word has.
    f.log_dice           -- As in sketch().
FROM analysis a
JOIN analysis_filler f USING (analysis_id);
