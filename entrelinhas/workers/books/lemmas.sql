-- name: targets
SELECT DISTINCT w.lemma FROM occurrences o JOIN words w USING (sentence_id, position) WHERE o.topic = %(topic)s;

-- name: sentences
-- Short sentences come first, since they cost least; but not so short that they say nothing.
WITH common AS (
    SELECT lemma, pos FROM lemma_frequencies
    WHERE frequency >= %(fewest)s AND pos IN (
        -- A character stands where a noun would.
        SELECT replace(w.pos, 'PROPN', 'NOUN') FROM occurrences o JOIN words w USING (sentence_id, position)
        WHERE o.topic = %(topic)s
        GROUP BY 1
        HAVING count(*) * 10 >= (SELECT count(*) FROM occurrences WHERE topic = %(topic)s)
    )
    ORDER BY lemma = ANY(%(synonyms)s::text[]) DESC, frequency DESC, lemma, pos
    LIMIT %(most)s
),
wanted AS MATERIALIZED (
    SELECT l.lexeme_id, lemma, pos FROM common JOIN lexeme l USING (lemma, pos)
    WHERE NOT EXISTS (
        SELECT FROM lemma_vector v WHERE (v.model_id, v.lemma, v.pos) = (%(model_id)s, common.lemma, common.pos)
    )
)
SELECT s.sentence_id, uses.positions, uses.lemmas, uses.tags
FROM (
    SELECT w.sentence_id, array_agg(w.position) AS positions, array_agg(lemma) AS lemmas, array_agg(pos) AS tags
    FROM wanted
    JOIN word w USING (lexeme_id)
    GROUP BY w.sentence_id
) uses
JOIN sentence s USING (sentence_id)
ORDER BY s.token_count < 8, s.token_count / 10, md5(s.text);

-- name: store
INSERT INTO lemma_vector (model_id, lemma, pos, embedding) VALUES (%s, %s, %s, %s::halfvec) ON CONFLICT DO NOTHING;

-- name: nouns
SELECT lemma FROM lemma_vector WHERE model_id = %(model_id)s AND pos = 'NOUN';

-- name: describe
-- Besides the listed nouns for people, there are those that the books give speeches to.
WITH described AS (
    SELECT lemma, %(people)s ? lemma OR lemma IN (SELECT description FROM speech GROUP BY 1 HAVING count(*) > 2) AS is_person,
        ARRAY(SELECT jsonb_array_elements_text(%(people)s -> lemma)) AS synonyms
    FROM lemma_vector
    WHERE model_id = %(model_id)s AND pos = 'NOUN'
)
UPDATE lemma_vector v SET is_person = d.is_person, synonyms = d.synonyms
FROM described d
WHERE (v.model_id, v.lemma, v.pos) = (%(model_id)s, d.lemma, 'NOUN')
    AND (v.is_person, coalesce(v.synonyms, '{}')) <> (d.is_person, d.synonyms);
