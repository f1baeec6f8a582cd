-- Each grouping of a graph's items into families.
CREATE OR REPLACE VIEW minings AS
SELECT
    m.mining_id,  -- The workspace's id.
    m.graph_id,   -- The pairs that were grouped.
    g.topic,      -- The topic.
    g.unit,       -- word, window or sentence.
    g.size,       -- 1 for a word, 0 for a sentence.
    g.measure,    -- cosine, euclidean or manhattan.
    g.layer,      -- The encoder's layer.
    g.pooling,    -- mean or concat.
    g.book_ids,   -- The subcorpus; null for all the books.
    as_measured(g.measure, m.closeness) AS threshold,  -- The threshold that was used.
    m.same_pos,   -- Whether aligned words had to agree in part of speech.
    m.is_default, -- Whether it has the default settings.
    g.is_current AND m.generation IS NOT DISTINCT FROM graph.generation AS is_current  -- False once its items have changed.
FROM mining m
JOIN graph USING (graph_id)
JOIN graphs g USING (graph_id);

-- The families of every mining, whatever its settings.
CREATE OR REPLACE VIEW all_patterns AS
SELECT
    p.pattern_id,        -- The workspace's id; it changes when the topic is mined again.
    m.topic,             -- The topic.
    m.unit,              -- word, window or sentence.
    m.size,              -- 1 for a word, 0 for a sentence.
    p.rank,              -- From 1, by interest.
    p.template,          -- What its members share.
    p.example,           -- Its most typical member.
    p.support,           -- How many members it has.
    p.cohesion,          -- The mean cosine between its members.
    p.interest,          -- Support, weighted by how much the context says.
    p.longest_size,      -- The widest window at which its members stay similar.
    p.longest_template,  -- The template at that size.
    p.longest_example,   -- The most typical member at that size.
    p.longest_support,   -- How many members reach that size.
    p.mining_id,         -- The settings, in minings.
    m.is_default         -- Whether those are the default ones.
FROM pattern p
JOIN minings m USING (mining_id);

-- The families found at the default settings.
CREATE OR REPLACE VIEW patterns AS
SELECT
    pattern_id,        -- The workspace's id; it changes when the topic is mined again.
    topic,             -- The topic.
    unit,              -- word, window or sentence.
    size,              -- 1 for a word, 0 for a sentence.
    rank,              -- From 1, by interest.
    template,          -- What its members share.
    example,           -- Its most typical member.
    support,           -- How many members it has.
    cohesion,          -- The mean cosine between its members.
    interest,          -- Support, weighted by how much the context says.
    longest_size,      -- The widest window at which its members stay similar.
    longest_template,  -- The template at that size.
    longest_example,   -- The most typical member at that size.
    longest_support,   -- How many members reach that size.
    mining_id          -- The settings, in minings.
FROM all_patterns
WHERE is_default;

-- The occurrences in each family of all_patterns.
CREATE OR REPLACE VIEW all_pattern_members AS
SELECT
    m.pattern_id,      -- The family.
    m.occurrence_id,   -- The occurrence; for a sentence, its first.
    m.similarity,      -- The cosine with the family's example.
    m.is_example,      -- Whether it is that example.
    m.reaches_longest  -- Whether it is still similar at the family's longest size.
FROM pattern_member m
JOIN all_patterns USING (pattern_id)
JOIN occurrences USING (occurrence_id);

-- The occurrences in each family of patterns.
CREATE OR REPLACE VIEW pattern_members AS
SELECT
    m.pattern_id,      -- The family.
    m.occurrence_id,   -- The occurrence; for a sentence, its first.
    m.similarity,      -- The cosine with the family's example.
    m.is_example,      -- Whether it is that example.
    m.reaches_longest  -- Whether it is still similar at the family's longest size.
FROM all_pattern_members m
JOIN patterns USING (pattern_id);

-- The words that fill each slot of each family of all_patterns.
CREATE OR REPLACE VIEW pattern_slots AS
SELECT
    m.pattern_id,       -- The family.
    slot,               -- 0 is the target; negative slots are to its left.
    w.modern AS word,   -- In lower case and modern spelling; for a target phrase, its first word.
    w.pos,              -- Its part of speech.
    count(*) AS members -- How many members have it there.
FROM all_pattern_members m
JOIN all_patterns p USING (pattern_id)
JOIN occurrence o USING (occurrence_id)
CROSS JOIN generate_series(-p.longest_size / 2, p.longest_size / 2) AS slot
CROSS JOIN LATERAL (
    SELECT modern, pos FROM words
    WHERE sentence_id = o.sentence_id AND position = o.position + slot + CASE WHEN slot > 0 THEN o.length - 1 ELSE 0 END
    -- Keeps the planner, which expects a thousand slots, from reading every word.
    OFFSET 0
) w
WHERE m.reaches_longest OR abs(slot) <= p.size / 2
GROUP BY m.pattern_id, slot, w.modern, w.pos;

-- Books grouped by how often they use each family, with no labels.
CREATE OR REPLACE VIEW book_clusters AS
SELECT
    mining_id,  -- The families that the profiles are over.
    book_id,    -- The book.
    cluster,    -- Numbered from 1.
    silhouette  -- From -1 to 1: how much better it fits its own cluster than the next.
FROM book_cluster;
