-- name: of_query
-- A hit's value is its wording by an attribute, or else its piece of a facet, if either is given.
WITH pieces AS MATERIALIZED (
    SELECT * FROM corpus_pieces(%(facet)s::text, %(book_ids)s::integer[], %(scope)s::jsonb) WHERE %(facet)s::text IS NOT NULL
)
SELECT h.book_id, h.sentence_id, h.position, h.length, s.position::float8 / b.sentence_count AS along,
    CASE WHEN %(attribute)s::text IS NULL THEN p.value ELSE (
        SELECT value FROM wording_at(h.sentence_id, coalesce(chosen, h.position), coalesce(chosen, h.position + h.length - 1), %(attribute)s)
    ) END AS value
FROM search_hits(%(query)s, %(book_ids)s::integer[], %(scope)s::jsonb) h
CROSS JOIN CAST(
    h.position + CASE %(token)s::text WHEN 'before' THEN -1 WHEN 'first' THEN 0 WHEN 'last' THEN h.length - 1 WHEN 'after' THEN h.length END
    AS integer
) AS chosen
JOIN sentence s USING (sentence_id)
JOIN book b ON b.book_id = h.book_id
LEFT JOIN pieces p ON p.book_id = h.book_id AND (p.places IS NULL OR word_place(h.sentence_id, h.position) <@ p.places)
ORDER BY CASE WHEN %(sort)s::text <> 'position' THEN line_key(%(sort)s::text, h.sentence_id, h.position, h.length) END COLLATE "C",
    b.year, b.title, b.book_id, s.position, h.position;

-- name: of_sketch
SELECT u.book_id, u.sentence_id, u.position, u.length, u.filler_position
FROM sketch_uses(%(node)s::jsonb, %(book_ids)s::integer[], %(scope)s::jsonb, %(classes)s::jsonb) u
JOIN book b USING (book_id)
WHERE u.relation = %(relation)s AND u.filler = %(filler)s
ORDER BY b.year, b.title, b.book_id, u.sentence_id, u.position;

-- name: of_node
SELECT s.book_id, n.sentence_id, n.position, n.length
FROM node_places(%(node)s::jsonb, %(book_ids)s::integer[], %(scope)s::jsonb) n
JOIN sentence s USING (sentence_id)
JOIN book b USING (book_id)
ORDER BY b.year, b.title, b.book_id, s.position, n.position;

-- name: of_characters
SELECT m.book_id, m.sentence_id, m.position, m.length, s.position::float8 / b.sentence_count AS along, m.character_id,
    voice_value('speaker', t.speech_number IS NOT NULL, said.speaker, NULL) AS value
FROM mention m
JOIN sentence s USING (sentence_id)
JOIN book b ON b.book_id = m.book_id
CROSS JOIN LATERAL (
    SELECT speech_number FROM stretch
    WHERE book_id = m.book_id AND first_place <= word_place(m.sentence_id, m.position)
    ORDER BY first_place DESC
    LIMIT 1
) t
LEFT JOIN speeches said ON (said.book_id, said.number) = (m.book_id, t.speech_number)
WHERE m.character_id = ANY(%(character_ids)s::integer[])
    AND (%(scope)s::jsonb IS NULL OR word_place(m.sentence_id, m.position) <@ (SELECT word_places(%(scope)s::jsonb)))
ORDER BY m.book_id, m.start_offset;

-- name: of_windows
SELECT o.book_id, o.sentence_id, o.position - i.size / 2 AS position, o.length + i.size / 2 * 2 AS length
FROM unnest(%(window_ids)s::integer[]) WITH ORDINALITY wanted (item_id, turn)
JOIN item i USING (item_id)
JOIN occurrence o USING (occurrence_id)
ORDER BY wanted.turn;

-- name: pieces
SELECT p.value, p.book_id, p.words
FROM corpus_pieces(%(facet)s, %(book_ids)s::integer[], %(scope)s::jsonb) p
JOIN book b USING (book_id)
ORDER BY CASE WHEN %(facet)s = 'book' THEN b.year END, p.part;

-- name: accented
-- The commonest word of the books that differs from this one at most in its accents.
SELECT l.modern
FROM lexeme l
JOIN book_lexeme u USING (lexeme_id)
WHERE length(l.modern) = length(%(bare)s::text)
    AND translate(l.modern, 'áàâãéèêíìóòôõúùüç', 'aaaaeeeiioooouuuc') = %(bare)s
GROUP BY l.modern
ORDER BY l.modern = %(word)s DESC, sum(u.uses) DESC, l.modern
LIMIT 1;
