-- How often each lemma occurs in the books.
CREATE OR REPLACE VIEW lemma_frequencies AS
SELECT
    counted.lemma,     -- In modern spelling.
    example.pos,       -- Its part of speech.
    counted.frequency  -- In all the books.
FROM (
    SELECT l.lemma, min(lexeme_id) AS lexeme_id, sum(used.uses)::bigint AS frequency
    FROM book_lexeme used
    JOIN lexeme l USING (lexeme_id)
    WHERE l.is_word
    GROUP BY l.lemma, l.pos
) counted
-- A grouped column has no statistics. Taking there to be 200 parts of speech, the planner would read every word in a join.
JOIN lexeme example USING (lexeme_id);

-- Lemmas outside a topic, each with the group that it is used most like, once the mean lemma is taken from both.
-- The encoder also likes words that are merely spelt alike, so the score adds the lemma's association: the binary
-- logarithm of how much commoner it is in the paragraphs that have a target. Where the targets are persons, it
-- also favours persons, and their near-synonyms most. It covers what `topic suggest` embedded.
CREATE OR REPLACE FUNCTION suggestions(topic text, word_group text DEFAULT NULL)
RETURNS TABLE (
    lemma text, pos text, word_group text, score real, similarity real, association real, frequency bigint,
    is_synonym boolean
) STABLE
BEGIN ATOMIC
    WITH lemmas AS MATERIALIZED (
        SELECT v.lemma, v.pos, v.embedding, v.is_person, v.synonyms
        FROM lemma_vector v
        WHERE v.model_id = (SELECT active_model('book-encoder'))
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
        GROUP BY w.lemma
    ),
    people AS MATERIALIZED (
        SELECT o.word_group, w.lemma, count(*) AS uses, count(*) FILTER (WHERE o.use = 'person') AS persons
        FROM occurrences o
        JOIN words w USING (sentence_id, position)
        WHERE o.topic = suggestions.topic AND o.word_group = coalesce(suggestions.word_group, o.word_group)
        GROUP BY o.word_group, w.lemma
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
    SELECT l.lemma, l.pos, nearest.word_group,
        (nearest.similarity + 0.15 * association + 0.6 * nearest.is_synonym::integer
            + 0.25 * l.is_person::integer * (SELECT sum(persons) / sum(uses) FROM people))::real,
        nearest.similarity, association::real, f.frequency, nearest.is_synonym
    FROM lemmas l
    JOIN lemma_frequencies f USING (lemma, pos)
    CROSS JOIN LATERAL (
        SELECT g.word_group, (1 - (g.embedding <=> (l.embedding - (SELECT embedding FROM centre))))::real AS similarity,
            EXISTS (
                SELECT FROM people p WHERE p.word_group = g.word_group AND p.persons > 0 AND p.lemma = ANY(l.synonyms)
            ) AS is_synonym
        FROM groups g
        ORDER BY 3 DESC, 2 DESC, 1
        LIMIT 1
    ) nearest
    LEFT JOIN nearby n USING (lemma, pos)
    -- Three more uses on each side keep a rare word from standing out by chance.
    CROSS JOIN CAST(ln((coalesce(n.uses, 0) + 3) / (f.frequency * (SELECT share FROM covered) + 3)) / ln(2::float8) AS float8) AS association
    WHERE l.lemma NOT IN (SELECT t.lemma FROM taken t)
    ORDER BY 4 DESC, l.lemma, l.pos;
END;
