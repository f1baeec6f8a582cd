-- Internal: the rows of `minings`. STRICT keeps it from being inlined, so that it is read once and planned apart.
CREATE OR REPLACE FUNCTION read_minings() RETURNS TABLE (
    mining_id integer, graph_id integer, topic text, size integer, measure text, layer text, pooling text,
    book_ids integer[], threshold real, same_pos boolean, is_default boolean, is_current boolean, unit text, scope jsonb
) STABLE STRICT PARALLEL SAFE ROWS 5
BEGIN ATOMIC
    SELECT m.mining_id, m.graph_id, g.topic, g.size, g.measure, g.layer, g.pooling, g.book_ids,
        as_measured(g.measure, m.closeness), m.same_pos, m.is_default,
        g.is_current AND m.generation IS NOT DISTINCT FROM graph.generation,
        CASE WHEN m.of_classes THEN 'relation' ELSE g.unit END, g.scope
    FROM mining m
    JOIN graph USING (graph_id)
    JOIN graphs g USING (graph_id);
END;

-- Each grouping of a graph's items into families.
CREATE OR REPLACE VIEW minings AS
SELECT
    mining_id,   -- The workspace's id.
    graph_id,    -- The pairs that were grouped.
    topic,       -- The topic.
    unit,        -- word, window, sentence or relation.
    size,        -- 1 for a word, 0 for a sentence.
    measure,     -- cosine, euclidean or manhattan.
    layer,       -- The encoder's layer.
    pooling,     -- mean or concat.
    book_ids,    -- The subcorpus; null for all the books.
    threshold,   -- The threshold that was used.
    same_pos,    -- Whether aligned words had to agree in part of speech.
    is_default,  -- Whether it has the default settings.
    is_current,  -- False once its items have changed.
    scope        -- The speech, speakers, parts or chapters of the subcorpus; null for whole books.
FROM read_minings();

-- Internal: the ids of the families that all_patterns lacks, being another encoder's, or of those that patterns lacks.
CREATE OR REPLACE FUNCTION unlisted_patterns(only_default boolean) RETURNS int4multirange STABLE PARALLEL SAFE
RETURN (
    SELECT coalesce(range_agg(int4range(pattern_id, pattern_id, '[]')), '{}')
    FROM pattern
    WHERE mining_id = ANY(ARRAY(
        SELECT mining_id FROM mining EXCEPT SELECT mining_id FROM minings WHERE is_default OR NOT only_default
    ))
);

-- The families of every mining, whatever its settings.
CREATE OR REPLACE VIEW all_patterns AS
SELECT
    p.pattern_id,        -- The workspace's id; it changes when the topic is mined again.
    m.topic,             -- The topic.
    m.unit,              -- word, window, sentence or relation.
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
    m.is_default,        -- Whether those are the default ones.
    p.query,             -- The template in CQL, which search() takes.
    p.matches            -- How many hits that query has in the books that were mined.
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
    mining_id,         -- The settings, in minings.
    query,             -- The template in CQL, which search() takes.
    matches            -- How many hits that query has.
FROM all_patterns
WHERE is_default;

-- The occurrences in each family of all_patterns.
CREATE OR REPLACE VIEW all_pattern_members AS
SELECT
    m.pattern_id,      -- The family.
    m.occurrence_id,   -- The occurrence; for a sentence, its first.
    m.similarity,      -- The cosine with the family's example.
    m.is_example,      -- Whether it is that example.
    m.reaches_longest, -- Whether it is still similar at the family's longest size.
    m.wording          -- Its words that fill the template, in lower case and modern spelling.
FROM pattern_member m
WHERE NOT m.pattern_id <@ (SELECT unlisted_patterns(only_default => false))
    AND NOT m.occurrence_id <@ (SELECT excluded_occurrences());

-- The occurrences in each family of patterns.
CREATE OR REPLACE VIEW pattern_members AS
SELECT
    m.pattern_id,      -- The family.
    m.occurrence_id,   -- The occurrence; for a sentence, its first.
    m.similarity,      -- The cosine with the family's example.
    m.is_example,      -- Whether it is that example.
    m.reaches_longest, -- Whether it is still similar at the family's longest size.
    m.wording          -- Its words that fill the template, in lower case and modern spelling.
FROM pattern_member m
WHERE NOT m.pattern_id <@ (SELECT unlisted_patterns(only_default => true))
    AND NOT m.occurrence_id <@ (SELECT excluded_occurrences());

-- Internal: the rows of `pattern_groups` for one family.
CREATE OR REPLACE FUNCTION family_groups(pattern_id integer) RETURNS TABLE (word_group text, support bigint, wordings text)
STABLE STRICT PARALLEL SAFE ROWS 3
BEGIN ATOMIC
    SELECT said.word_group, sum(said.members)::bigint,
        array_to_string((array_agg(said.wording || ' ' || said.members ORDER BY said.members DESC, said.wording COLLATE "C"))[:3], ', ')
    FROM (
        SELECT o.word_group, coalesce(m.wording, lower(o.form)) AS wording, count(*) AS members
        FROM pattern_member m
        JOIN occurrence o USING (occurrence_id)
        WHERE m.pattern_id = family_groups.pattern_id
        GROUP BY 1, 2
    ) said
    GROUP BY said.word_group;
END;

-- How the members of each family of all_patterns split among the topic's groups.
CREATE OR REPLACE VIEW pattern_groups AS
SELECT
    p.pattern_id,  -- The family.
    g.word_group,  -- A group.
    g.support,     -- How many of the members have its words as their target.
    g.wordings     -- The three commonest wordings among those, each with its count.
FROM pattern p
CROSS JOIN family_groups(p.pattern_id) g
WHERE NOT p.pattern_id <@ (SELECT unlisted_patterns(only_default => false));

-- The words that fill each slot of each family of all_patterns.
CREATE OR REPLACE VIEW pattern_slots AS
SELECT
    m.pattern_id,       -- The family.
    w.slot,             -- 0 is the target; negative slots are to its left.
    w.modern AS word,   -- In lower case and modern spelling; for a target phrase, its first word.
    w.pos,              -- Its part of speech.
    count(*) AS members -- How many members have it there.
FROM all_pattern_members m
JOIN all_patterns p USING (pattern_id)
CROSS JOIN LATERAL (SELECT CASE WHEN m.reaches_longest THEN p.longest_size ELSE p.size END / 2) side (reach)
CROSS JOIN LATERAL (
    SELECT w.position - o.position - CASE WHEN w.position > o.position THEN o.length - 1 ELSE 0 END AS slot, w.modern, w.pos
    FROM occurrence o
    JOIN words w USING (sentence_id)
    WHERE o.occurrence_id = m.occurrence_id
        AND w.position BETWEEN o.position - side.reach AND o.position + o.length - 1 + side.reach
        AND w.position NOT BETWEEN o.position + 1 AND o.position + o.length - 1
    -- Has each member's words looked up by its sentence, whatever the planner expects.
    OFFSET 0
) w
GROUP BY m.pattern_id, w.slot, w.modern, w.pos;

-- Books grouped by how often they use each family, with no labels.
CREATE OR REPLACE VIEW book_clusters AS
SELECT
    mining_id,  -- The families that the profiles are over.
    book_id,    -- The book.
    cluster,    -- Numbered from 1.
    silhouette  -- From -1 to 1: how much better it fits its own cluster than the next.
FROM book_cluster;
