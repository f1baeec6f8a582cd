-- name: count_fillers
INSERT INTO book_filler (book_id, lemma, uses)
SELECT %(book_id)s, filler, jsonb_object_agg(relation, uses)
FROM (
    SELECT filler_lemma(l.lemma, l.modern, l.pos) AS filler, u.relation, sum(u.uses) AS uses
    FROM unnest(%(lexeme_ids)s::integer[], %(relations)s::text[], %(uses)s::integer[]) u (lexeme_id, relation, uses)
    JOIN lexeme l USING (lexeme_id)
    GROUP BY 1, 2
) counted
GROUP BY filler;
