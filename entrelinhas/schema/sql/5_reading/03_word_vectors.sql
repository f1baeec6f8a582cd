-- The vector of each word of the sentences that have been compared or exported.
CREATE OR REPLACE VIEW word_embeddings AS
SELECT
    v.sentence_id,  -- The sentence.
    v.position,     -- In the sentence, from 0.
    (SELECT form FROM words WHERE sentence_id = v.sentence_id AND position = v.position) AS form,  -- As printed.
    v.embedding     -- From the active encoder's default layer.
FROM word_vector v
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
    IF (SELECT extversion LIKE '0.7.%' FROM pg_extension WHERE extname = 'vector') THEN
        -- Its index gives no more rows than this, which is the most that it allows.
        PERFORM set_config('hnsw.ef_search', '1000', true);
    ELSE
        PERFORM set_config('hnsw.iterative_scan', 'strict_order', true), set_config('hnsw.ef_search', '200', true);
    END IF;
    -- The index is on a cast to the vectors' width, which only a literal can name.
    RETURN QUERY EXECUTE format(
        'SELECT v.sentence_id, (1 - (v.embedding::halfvec(%1$s) <=> $1))::real FROM passage_vector v
        WHERE v.model_id = %2$s AND v.sentence_id NOT IN (SELECT o.sentence_id FROM all_occurrences o WHERE o.topic = $2)
        ORDER BY v.embedding::halfvec(%1$s) <=> $1 LIMIT $3',
        vector_dims(query), active_model('book-encoder')
    ) USING query, topic, top;
END $$;
