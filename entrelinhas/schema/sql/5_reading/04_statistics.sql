-- The size of each book in sentences, words and subwords.
CREATE OR REPLACE VIEW book_statistics AS
SELECT
    book_id,                          -- The book.
    title,                            -- Its title.
    sentence_count AS sentences,      -- Headings included.
    word_count AS words,              -- Tokens with a letter or a digit.
    token_count AS tokens,            -- Punctuation included.
    subword_count AS subwords,        -- The encoder's pieces of those tokens.
    split_word_count AS split_words,  -- Words that the encoder has no single piece for.
    split_word_count::float8 / nullif(word_count, 0) AS split_share  -- Their share of the words.
FROM book;

-- How each measure is spread over all the pairs of a graph, similar or not.
CREATE OR REPLACE VIEW pair_statistics AS
SELECT
    g.graph_id,        -- The graph.
    s.measure,         -- cosine, euclidean or manhattan.
    g.item_count::bigint * (g.item_count - 1) / 2 AS pairs,  -- Each counted once.
    s.measured_pairs,  -- All of them up to 50,000; beyond that, a seeded sample.
    s.mean,            -- Of the measured pairs.
    s.deviation,       -- Their standard deviation.
    s.minimum,         -- Their lowest value.
    s.q1,              -- The first quartile.
    s.median,          -- The median.
    s.q3,              -- The third quartile.
    s.maximum          -- Their highest value.
FROM graph g
CROSS JOIN jsonb_to_recordset((SELECT jsonb_agg(value || jsonb_build_object('measure', key)) FROM jsonb_each(g.statistics))) AS s (
    measure text, measured_pairs bigint, mean real, deviation real, minimum real, q1 real, median real, q3 real, maximum real
);

-- Per word group: the pairs that its items have at the threshold, their mean under each measure, and the mean
-- length in tokens of those items' sentences.
CREATE OR REPLACE FUNCTION group_statistics(graph_id integer, threshold double precision, same_pos boolean DEFAULT false)
RETURNS TABLE (
    word_group text, pairs bigint, cosine double precision, euclidean double precision, manhattan double precision,
    sentence_length double precision
) STABLE
BEGIN ATOMIC
    WITH items AS MATERIALIZED (
        SELECT i.item_id, i.frame, i.embedding, o.word_group, s.token_count
        FROM graph_items(group_statistics.graph_id) i
        JOIN occurrence o USING (occurrence_id)
        JOIN sentence s ON s.sentence_id = i.sentence_id
    ),
    asked AS MATERIALIZED (SELECT g.pooling, g.measure FROM graphs g WHERE g.graph_id = group_statistics.graph_id),
    -- Each pair is measured once, and then counts for the group of each of its ends.
    measured AS MATERIALIZED (
        SELECT a.word_group, b.word_group AS other_group, a.token_count AS tokens, b.token_count AS other_tokens,
            CASE asked.measure WHEN 'cosine' THEN p.value
                ELSE closeness('cosine', asked.pooling, a.item_id, b.item_id, a.embedding, b.embedding) END::float8 AS cosine,
            closeness('euclidean', asked.pooling, a.item_id, b.item_id, a.embedding, b.embedding)::float8 AS euclidean,
            closeness('manhattan', asked.pooling, a.item_id, b.item_id, a.embedding, b.embedding)::float8 AS manhattan
        FROM (SELECT * FROM pairs(group_statistics.graph_id, threshold) WHERE item_id < other_item_id OFFSET 0) p
        JOIN items a ON a.item_id = p.item_id
        JOIN items b ON b.item_id = p.other_item_id
        CROSS JOIN asked
        WHERE NOT same_pos OR a.frame = b.frame
    )
    SELECT side.word_group, count(*), avg(s.cosine), -avg(s.euclidean), -avg(s.manhattan), avg(side.tokens::float8)
    FROM measured s
    CROSS JOIN LATERAL (VALUES (s.word_group, s.tokens), (s.other_group, s.other_tokens)) side (word_group, tokens)
    GROUP BY side.word_group
    ORDER BY side.word_group;
END;

-- The cosine of each word of an occurrence's sentence with the target, and the highest of the levels 0.8, 0.6 and
-- 0.4 that it reaches. The sentence must be in word_embeddings.
CREATE OR REPLACE FUNCTION around(occurrence_id integer)
RETURNS TABLE ("position" integer, distance integer, word text, similarity real, pos text, level double precision) STABLE
BEGIN ATOMIC
    SELECT w.position, w.position - o.position, w.form, cosine,
        (SELECT t.pos FROM words t WHERE t.sentence_id = o.sentence_id AND t.position = w.position),
        (SELECT max(reached) FROM unnest('{0.4,0.6,0.8}'::float8[]) reached WHERE reached <= cosine)
    FROM occurrence o
    JOIN word_embeddings w USING (sentence_id)
    CROSS JOIN LATERAL (
        SELECT avg(e.embedding) AS embedding FROM word_embeddings e
        WHERE e.sentence_id = o.sentence_id AND e.position BETWEEN o.position AND o.position + o.length - 1
    ) target
    CROSS JOIN CAST(1 - (w.embedding <=> target.embedding) AS real) cosine
    WHERE o.occurrence_id = around.occurrence_id
    ORDER BY w.position;
END;
