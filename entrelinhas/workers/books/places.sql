-- name: occurrences
SELECT o.occurrence_id, o.position, o.length, o.sentence_id, o.book_id, w.lexeme_ids, w.heads, w.relations
FROM occurrence o
CROSS JOIN LATERAL (
    SELECT array_agg(lexeme_id) AS lexeme_ids, array_agg(head) FILTER (WHERE dep IS NOT NULL) AS heads,
        array_agg(dep) FILTER (WHERE dep IS NOT NULL) AS relations
    FROM (SELECT * FROM word WHERE sentence_id = o.sentence_id ORDER BY word.position) ordered
) w
WHERE occurrence_id = ANY(%(ids)s::integer[]);

-- name: lexemes
SELECT lexeme_id, form, modern, lemma, pos, morph, tense_of(morph) FROM lexeme WHERE lexeme_id = ANY(%(ids)s::integer[]);
