-- name: frequencies
SELECT l.lemma, sum(u.uses)::integer
FROM lexeme l
JOIN book_lexeme u USING (lexeme_id)
WHERE l.lemma = ANY(%(lemmas)s::text[]) AND (%(book_ids)s::integer[] IS NULL OR u.book_id = ANY(%(book_ids)s::integer[]))
GROUP BY l.lemma;

-- name: words
SELECT sum(word_count) FROM book WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[]);
