-- Internal: the tagged forms that a word (in lower case and modern spelling), a lemma or both stand for.
CREATE OR REPLACE FUNCTION matching_lexemes(word text, lemma text, pos text) RETURNS TABLE (lexeme_id integer) STABLE
BEGIN ATOMIC
    SELECT l.lexeme_id
    FROM lexeme l
    WHERE (matching_lexemes.word IS NULL OR l.keys @> ARRAY[matching_lexemes.word])
        AND (matching_lexemes.lemma IS NULL OR l.lemma = ANY(ARRAY[matching_lexemes.lemma, initcap(matching_lexemes.lemma)]))
        AND (matching_lexemes.pos IS NULL OR l.pos = matching_lexemes.pos);
END;

-- Internal: where such a word, or a phrase that starts with one, occurs.
CREATE OR REPLACE FUNCTION word_hits(word text, lemma text, pos text, book_ids integer[])
RETURNS TABLE (sentence_id integer, "position" integer, length integer) STABLE
BEGIN ATOMIC
    SELECT w.sentence_id, w.position, coalesce(cardinality(string_to_array(word_hits.word, ' ')), 1)
    FROM word w
    -- As an array they go through the index. The planner cannot tell how many they are, and may read every word.
    WHERE w.lexeme_id = ANY(ARRAY(SELECT * FROM matching_lexemes(split_part(word_hits.word, ' ', 1), word_hits.lemma, word_hits.pos)))
        AND (book_ids IS NULL OR w.sentence_id IN (SELECT s.sentence_id FROM sentence s WHERE s.book_id = ANY(book_ids)))
        AND (strpos(coalesce(word_hits.word, ''), ' ') = 0 OR (string_to_array(word_hits.word, ' '))[2:] = ARRAY(
            SELECT next.modern FROM words next
            WHERE next.sentence_id = w.sentence_id AND next.position > w.position
                AND next.position < w.position + cardinality(string_to_array(word_hits.word, ' '))
            ORDER BY next.position
        ));
END;

-- Every use of a word, a phrase or a lemma, with up to `width` characters of its sentence on each side. Give the
-- word in lower case and modern spelling; compounds that contain it are found too.
CREATE OR REPLACE FUNCTION concordance(
    word text, lemma text DEFAULT NULL, pos text DEFAULT NULL, book_ids integer[] DEFAULT NULL, width integer DEFAULT 40
) RETURNS TABLE (
    before text, form text, after text, lemma text, pos text, book text, part text, chapter text,
    book_id integer, sentence_id integer, "position" integer, length integer, start_offset integer
) STABLE
BEGIN ATOMIC
    SELECT last_words(left(s.text, first.start_offset), width),
        substr(s.text, first.start_offset + 1, stop - first.start_offset),
        first_words(substr(s.text, stop + 1), width),
        first.lemma, first.pos, b.title, s.part, s.chapter, s.book_id, h.sentence_id, h.position, h.length,
        s.start_offset + first.start_offset
    FROM word_hits(concordance.word, concordance.lemma, concordance.pos, book_ids) h
    JOIN sentence s USING (sentence_id)
    JOIN book b USING (book_id)
    JOIN words first ON first.sentence_id = h.sentence_id AND first.position = h.position
    CROSS JOIN LATERAL (
        SELECT last.start_offset + length(last.form) FROM words last
        WHERE last.sentence_id = h.sentence_id AND last.position = h.position + h.length - 1
    ) ending (stop);
END;

-- Internal: the lemmas within `span` tokens of the given places. A token near two of them counts once.
CREATE OR REPLACE FUNCTION collocates_at(
    sentence_ids integer[], positions integer[], lengths integer[], span integer, book_ids integer[]
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    WITH near AS MATERIALIZED (
        SELECT l.lemma, l.pos, count(*) AS together
        FROM (
            SELECT DISTINCT w.sentence_id, w.position, w.lexeme_id
            FROM unnest(sentence_ids, positions, lengths) node (sentence_id, position, length)
            CROSS JOIN LATERAL (
                SELECT * FROM word
                WHERE word.sentence_id = node.sentence_id
                    AND word.position BETWEEN node.position - span AND node.position + node.length - 1 + span
                    AND word.position NOT BETWEEN node.position AND node.position + node.length - 1
                OFFSET 0
            ) w
        ) token
        JOIN lexeme l USING (lexeme_id)
        WHERE l.is_word
        GROUP BY l.lemma, l.pos
        HAVING count(*) > 1
    )
    SELECT n.lemma, n.pos, n.together, used.frequency,
        14 + ln(2 * n.together / (cardinality(sentence_ids) + used.frequency)::float8) / ln(2::float8)
    FROM near n
    CROSS JOIN LATERAL (
        SELECT sum(u.uses)::bigint AS frequency
        FROM lexeme l
        JOIN book_lexeme u USING (lexeme_id)
        WHERE l.lemma = n.lemma AND l.pos = n.pos AND (book_ids IS NULL OR u.book_id = ANY(book_ids))
    ) used
    ORDER BY 5 DESC, 1, 2;
END;

-- The lemmas found at least twice within `span` tokens of a word, a phrase or a lemma, by logDice.
CREATE OR REPLACE FUNCTION collocates(
    word text, lemma text DEFAULT NULL, pos text DEFAULT NULL, book_ids integer[] DEFAULT NULL, span integer DEFAULT 4
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT c.*
    FROM (
        SELECT array_agg(h.sentence_id), array_agg(h.position), array_agg(h.length)
        FROM word_hits(collocates.word, collocates.lemma, collocates.pos, book_ids) h
    ) hits (sentence_ids, positions, lengths)
    CROSS JOIN collocates_at(hits.sentence_ids, hits.positions, hits.lengths, span, book_ids) c;
END;

-- The same for the occurrences of a topic, or of one of its groups, without those that were left out.
CREATE OR REPLACE FUNCTION topic_collocates(
    topic text, word_group text DEFAULT NULL, book_ids integer[] DEFAULT NULL, span integer DEFAULT 4
) RETURNS TABLE (lemma text, pos text, together bigint, frequency bigint, log_dice double precision) STABLE
BEGIN ATOMIC
    SELECT c.*
    FROM (
        SELECT array_agg(o.sentence_id), array_agg(o.position), array_agg(o.length)
        FROM occurrences o
        WHERE o.topic = topic_collocates.topic AND (book_ids IS NULL OR o.book_id = ANY(book_ids))
            AND o.word_group = coalesce(topic_collocates.word_group, o.word_group)
    ) hits (sentence_ids, positions, lengths)
    CROSS JOIN collocates_at(hits.sentence_ids, hits.positions, hits.lengths, span, book_ids) c;
END;

-- The vector of each word of the sentences that have been compared or exported.
CREATE OR REPLACE VIEW word_embeddings AS
SELECT
    v.sentence_id,  -- The sentence.
    v.position,     -- In the sentence, from 0.
    w.form,         -- As printed.
    v.embedding     -- From the active encoder's default layer.
FROM word_vector v
JOIN words w USING (sentence_id, position)
WHERE v.model_id = (SELECT active_model('book-encoder'));

-- The cosine of each word of one sentence with each word of another, or of itself. Both must be in word_embeddings.
CREATE OR REPLACE FUNCTION word_similarities(sentence_id integer, other_sentence_id integer)
RETURNS TABLE ("position" integer, form text, other_position integer, other_form text, similarity real) STABLE
BEGIN ATOMIC
    SELECT a.position, a.form, b.position, b.form, (1 - (a.embedding <=> b.embedding))::real
    FROM word_embeddings a, word_embeddings b
    WHERE a.sentence_id = word_similarities.sentence_id AND b.sentence_id = other_sentence_id
    ORDER BY 1, 3;
END;

-- The sentences nearest to a vector that have no occurrence of the topic, found through the HNSW index, which
-- may miss a few. It needs `embed passages`.
CREATE OR REPLACE FUNCTION similar_passages(query halfvec, topic text, top integer DEFAULT 20)
RETURNS TABLE (sentence_id integer, similarity real) LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM set_config('hnsw.iterative_scan', 'strict_order', true), set_config('hnsw.ef_search', '200', true);
    -- The index is on a cast to the vectors' width, which only a literal can name.
    RETURN QUERY EXECUTE format(
        'SELECT v.sentence_id, (1 - (v.embedding::halfvec(%1$s) <=> $1))::real FROM passage_vector v
        WHERE v.model_id = %2$s AND v.sentence_id NOT IN (SELECT o.sentence_id FROM all_occurrences o WHERE o.topic = $2)
        ORDER BY v.embedding::halfvec(%1$s) <=> $1 LIMIT $3',
        vector_dims(query), active_model('book-encoder')
    ) USING query, topic, top;
END $$;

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
    m.key AS measure,  -- cosine, euclidean or manhattan.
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
CROSS JOIN jsonb_each(g.statistics) m
CROSS JOIN jsonb_to_record(m.value)
    AS s (measured_pairs bigint, mean real, deviation real, minimum real, q1 real, median real, q3 real, maximum real);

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
    summed AS (
        SELECT a.word_group, b.word_group AS other_group, count(*) AS pairs,
            sum(a.token_count) AS tokens, sum(b.token_count) AS other_tokens,
            sum(CASE asked.measure WHEN 'cosine' THEN p.value
                ELSE closeness('cosine', asked.pooling, a.item_id, b.item_id, a.embedding, b.embedding) END::float8) AS cosine,
            sum(closeness('euclidean', asked.pooling, a.item_id, b.item_id, a.embedding, b.embedding)::float8) AS euclidean,
            sum(closeness('manhattan', asked.pooling, a.item_id, b.item_id, a.embedding, b.embedding)::float8) AS manhattan
        FROM (SELECT * FROM pairs(group_statistics.graph_id, threshold) WHERE item_id < other_item_id OFFSET 0) p
        JOIN items a ON a.item_id = p.item_id
        JOIN items b ON b.item_id = p.other_item_id
        CROSS JOIN asked
        WHERE NOT same_pos OR a.frame = b.frame
        GROUP BY a.word_group, b.word_group
    )
    SELECT side.word_group, sum(s.pairs)::bigint, sum(s.cosine) / sum(s.pairs), -sum(s.euclidean) / sum(s.pairs),
        -sum(s.manhattan) / sum(s.pairs), sum(side.tokens)::float8 / sum(s.pairs)
    FROM summed s
    CROSS JOIN LATERAL (VALUES (s.word_group, s.tokens), (s.other_group, s.other_tokens)) side (word_group, tokens)
    GROUP BY side.word_group
    ORDER BY side.word_group;
END;

-- How often each lemma occurs in the books.
CREATE OR REPLACE VIEW lemma_frequencies AS
SELECT
    l.lemma,                              -- In modern spelling.
    l.pos,                                -- Its part of speech.
    sum(used.uses)::bigint AS frequency   -- In all the books.
FROM book_lexeme used
JOIN lexeme l USING (lexeme_id)
WHERE l.is_word
GROUP BY l.lemma, l.pos;

-- Lemmas outside a topic, each with the group that it is used most like, once the mean lemma is taken from both.
-- The encoder also likes words that are merely spelt alike, so the score adds the lemma's association: the binary
-- logarithm of how much commoner it is in the paragraphs that have a target. It covers what `topic suggest` embedded.
CREATE OR REPLACE FUNCTION suggestions(topic text, word_group text DEFAULT NULL)
RETURNS TABLE (
    lemma text, pos text, word_group text, score real, similarity real, association real, frequency bigint
) STABLE
BEGIN ATOMIC
    WITH lemmas AS MATERIALIZED (
        SELECT v.lemma, v.pos, v.embedding FROM lemma_vector v WHERE v.model_id = (SELECT active_model('book-encoder'))
    ),
    centre AS MATERIALIZED (SELECT avg(embedding) AS embedding FROM lemmas),
    groups AS MATERIALIZED (
        SELECT o.word_group, avg(l2_normalize(e.embedding)) - (SELECT embedding FROM centre) AS embedding
        FROM embeddings e
        JOIN occurrence o USING (occurrence_id)
        WHERE e.topic = suggestions.topic AND e.is_default AND e.size = 1
            AND o.word_group = coalesce(suggestions.word_group, o.word_group)
        GROUP BY o.word_group
    ),
    taken AS MATERIALIZED (
        SELECT w.lemma FROM all_occurrences o JOIN words w USING (sentence_id, position)
        WHERE o.topic = suggestions.topic AND o.length = 1
    ),
    nearby AS MATERIALIZED (
        SELECT w.lemma, w.pos, count(*) AS uses
        FROM sentence s
        JOIN words w USING (sentence_id)
        WHERE w.is_word AND (s.book_id, s.paragraph) IN (
            SELECT o.book_id, own.paragraph FROM occurrences o JOIN sentence own USING (sentence_id)
            WHERE o.topic = suggestions.topic AND o.word_group = coalesce(suggestions.word_group, o.word_group)
        )
        GROUP BY w.lemma, w.pos
    ),
    covered AS MATERIALIZED (SELECT sum(uses)::float8 / (SELECT sum(word_count) FROM book) AS share FROM nearby)
    SELECT l.lemma, l.pos, nearest.word_group, (nearest.similarity + 0.15 * association)::real, nearest.similarity,
        association::real, f.frequency
    FROM lemmas l
    JOIN lemma_frequencies f USING (lemma, pos)
    CROSS JOIN LATERAL (
        SELECT g.word_group, (1 - (g.embedding <=> (l.embedding - (SELECT embedding FROM centre))))::real AS similarity
        FROM groups g
        ORDER BY 2 DESC, 1
        LIMIT 1
    ) nearest
    LEFT JOIN nearby n USING (lemma, pos)
    -- Three more uses on each side keep a rare word from standing out by chance.
    CROSS JOIN CAST(ln((coalesce(n.uses, 0) + 3) / (f.frequency * (SELECT share FROM covered) + 3)) / ln(2::float8) AS float8) AS association
    WHERE l.lemma NOT IN (SELECT t.lemma FROM taken t)
    ORDER BY 4 DESC, l.lemma, l.pos;
END;
