-- name: occurrences
SELECT occurrence_id, position, length,
    ARRAY(SELECT lexeme_id FROM word WHERE sentence_id = o.sentence_id ORDER BY word.position) AS lexeme_ids
FROM occurrence o
WHERE occurrence_id = ANY(%(ids)s::integer[]);

-- name: lexemes
SELECT lexeme_id, form, modern, lemma, pos, morph FROM lexeme WHERE lexeme_id = ANY(%(ids)s::integer[]);
