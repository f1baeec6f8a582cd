-- name: uses
SELECT DISTINCT ON (b.sha256, o.start_offset, r.relation, named.filler)
    o.occurrence_id, o.word_group, o.book_id, r.relation, named.filler, l.pos, l.morph,
    relation_wording(o.sentence_id, o.position, o.length, r.filler_position, 0) AS wording,
    vector_bytes(v.embedding) AS embedding
FROM occurrence o
JOIN book b USING (book_id)
CROSS JOIN relations_at(o.sentence_id, o.position, o.length) r
JOIN lexeme l USING (lexeme_id)
CROSS JOIN LATERAL (SELECT filler_lemma(l.lemma, l.modern, l.pos)) named (filler)
JOIN filler_vector v ON (v.occurrence_id, v.space_id, v.position) = (o.occurrence_id, %(space_id)s, r.filler_position)
WHERE o.occurrence_id = ANY(%(occurrence_ids)s::integer[])
ORDER BY b.sha256, o.start_offset, r.relation, named.filler, r.filler_position;

-- name: frequencies
SELECT relation, filler, f.frequency
FROM unnest(%(relations)s::text[], %(fillers)s::text[]) wanted (relation, filler)
CROSS JOIN filler_frequency(ARRAY[filler], relation, %(book_ids)s::integer[]) f;

-- name: forget
DELETE FROM filler_class WHERE mining_id = %(mining_id)s;
