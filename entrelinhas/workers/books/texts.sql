-- name: sentences
SELECT s.sentence_id, s.start_offset, s.paragraph, s.division, s.part, s.chapter, s.is_heading,
    w.lexeme_ids, w.offsets, w.heads, w.deps
FROM sentence s
CROSS JOIN LATERAL (
    SELECT array_agg(lexeme_id), array_agg(s.start_offset + ordered.start_offset), array_agg(head), array_agg(dep)
    FROM (SELECT * FROM word WHERE sentence_id = s.sentence_id ORDER BY position) ordered
) w (lexeme_ids, offsets, heads, deps)
WHERE s.book_id = %(book_id)s AND (%(ids)s::integer[] IS NULL OR s.sentence_id = ANY(%(ids)s::integer[]))
ORDER BY s.position;

-- name: lexemes
SELECT lexeme_id, form, modern, lemma, pos, morph, is_word FROM lexeme WHERE lexeme_id = ANY(%(ids)s::integer[]);
