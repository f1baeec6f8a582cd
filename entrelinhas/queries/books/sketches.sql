-- name: unparsed_books
SELECT count(*) FILTER (WHERE (SELECT dep IS NULL FROM word w WHERE w.sentence_id = s.sentence_id AND w.position = 0)) AS unparsed,
    count(*) AS books
FROM book b
CROSS JOIN LATERAL (SELECT sentence_id FROM sentence WHERE book_id = b.book_id AND position = 0 OFFSET 0) s
WHERE %(book_ids)s::integer[] IS NULL OR b.book_id = ANY(%(book_ids)s);

-- name: word_uses
SELECT coalesce(sum(u.uses) FILTER (WHERE l.lemma = %(lemma)s), 0) AS as_lemma,
    coalesce(sum(u.uses) FILTER (WHERE l.modern = %(word)s), 0) AS as_word
FROM lexeme l
JOIN book_lexeme u USING (lexeme_id)
WHERE (l.lemma = %(lemma)s OR l.keys @> ARRAY[%(word)s]) AND l.pos = coalesce(%(pos)s, l.pos);

-- name: node_count
SELECT count(*) FROM node_places(%(node)s::jsonb, %(book_ids)s::integer[], %(scope)s::jsonb);

-- name: sketch
SELECT s.relation, s.filler, s.lemmas, s.count, s.log_dice, s.total, s.frequency,
    relation_wording(s.example[1], s.example[2], s.example[3], s.example[4], 20) AS example,
    (SELECT title FROM sentence JOIN book USING (book_id) WHERE sentence_id = s.example[1]) AS book
FROM (
    SELECT *, row_number() OVER (PARTITION BY relation ORDER BY log_dice DESC, filler) AS rank
    FROM sketch(%(node)s::jsonb, %(book_ids)s::integer[], %(scope)s::jsonb, %(classes)s::jsonb, %(min_count)s)
    WHERE relation = ANY(%(relations)s)
) s
WHERE coalesce(s.rank <= CASE WHEN s.relation LIKE '%% %%' THEN %(minor_limit)s::bigint ELSE %(limit)s::bigint END, true)
ORDER BY array_position(%(relations)s, s.relation), s.rank;

-- name: contrast
SELECT c.relation, c.filler, c.lemmas, CASE WHEN c.is_first THEN %(name)s ELSE %(other_name)s END AS typical_of,
    c.count, c.other_count, c.log_dice, c.other_log_dice, c.log_ratio, c.log_likelihood,
    relation_wording(c.example[1], c.example[2], c.example[3], c.example[4], 20) AS example,
    (SELECT title FROM sentence JOIN book USING (book_id) WHERE sentence_id = c.example[1]) AS book
FROM sketch_contrast(
    %(node)s::jsonb, %(other_node)s::jsonb, %(book_ids)s::integer[], %(other_book_ids)s::integer[], %(scope)s::jsonb,
    %(other_scope)s::jsonb, %(classes)s::jsonb, %(min_count)s, %(limit)s::integer
) c
WHERE c.relation = ANY(%(relations)s) AND coalesce(c.relation NOT LIKE '%% %%' OR c.rank <= %(minor_limit)s::bigint, true)
ORDER BY array_position(%(relations)s, c.relation), c.is_first DESC, c.rank;

-- name: passages
SELECT u.relation, u.lemma AS filler, relation_wording(u.sentence_id, u.position, u.length, u.filler_position, 0) AS wording,
    s.text AS sentence, u.book, s.part, s.chapter, u.sentence_id, u.position, u.filler_position
FROM (
    SELECT u.*, b.title AS book, row_number() OVER (
        ORDER BY array_position(%(relations)s, u.relation), u.filler, b.year, b.sha256, u.sentence_id, u.position
    ) AS place
    FROM sketch_uses(%(node)s::jsonb, %(book_ids)s::integer[], %(scope)s::jsonb, %(classes)s::jsonb) u
    JOIN book b USING (book_id)
    WHERE u.relation = ANY(%(relations)s) AND (%(fillers)s::text[] IS NULL OR u.relation || ':' || u.filler = ANY(%(fillers)s))
    ORDER BY place
    LIMIT %(limit)s
) u
JOIN sentence s USING (sentence_id)
ORDER BY u.place;

-- name: stored_classes
SELECT relation, filler, name FROM filler_classes WHERE mining_id = %(mining_id)s;

-- name: pattern_ids
SELECT template, pattern_id FROM pattern WHERE mining_id = %(mining_id)s;

-- name: samples
-- A few uses of each of the commonest fillers, in short sentences, which are quick to embed.
SELECT relation, lemma AS filler, sentence_id, filler_position AS position, count AS uses
FROM (
    SELECT u.*, count(*) OVER same AS count, row_number() OVER (same ORDER BY s.token_count, s.text) AS turn
    FROM sketch_uses(%(node)s::jsonb, %(book_ids)s::integer[], %(scope)s::jsonb) u
    JOIN sentence s USING (sentence_id)
    WHERE has_meaning(u.pos) AND u.relation = ANY(%(relations)s)
    WINDOW same AS (PARTITION BY u.relation, u.lemma)
) ranked
WHERE turn <= %(each)s
ORDER BY relation LIKE '%% %%', count DESC, relation, lemma, turn
LIMIT %(most)s;

-- name: word_vectors
SELECT w.pos, w.morph, vector_bytes(v.embedding) AS embedding
FROM unnest(%(sentence_ids)s::integer[], %(positions)s::integer[]) WITH ORDINALITY wanted (sentence_id, position, place)
JOIN words w USING (sentence_id, position)
JOIN word_embeddings v USING (sentence_id, position)
ORDER BY wanted.place;
