-- name: first_books
-- The fewest books, in a concordance's order, that have so many uses of one word.
SELECT array_agg(book_id)
FROM (
    SELECT book_id, sum(sum(u.uses)) OVER (ORDER BY b.title, book_id) - sum(u.uses) AS earlier
    FROM matching_lexemes(%(word)s, %(lemma)s, %(pos)s)
    JOIN book_lexeme u USING (lexeme_id)
    JOIN book b USING (book_id)
    WHERE %(book_ids)s::integer[] IS NULL OR book_id = ANY(%(book_ids)s::integer[])
    GROUP BY book_id, b.title
) counted
WHERE earlier < %(limit)s;

-- name: concordance
SELECT before, form, after, lemma, pos, book, part, chapter, sentence_id, position
FROM concordance(%(word)s, %(lemma)s, %(pos)s, %(book_ids)s::integer[], %(width)s) c
ORDER BY
    -- Decomposed, an accented letter sorts beside its plain one under any server's collation.
    normalize(CASE %(sort)s
        WHEN 'form' THEN lower(form)
        WHEN 'left' THEN array_to_string(ARRAY(
            SELECT modern FROM words w WHERE w.sentence_id = c.sentence_id AND w.position < c.position
            ORDER BY w.position DESC LIMIT 3
        ), ' ')
        WHEN 'right' THEN array_to_string(ARRAY(
            SELECT modern FROM words w WHERE w.sentence_id = c.sentence_id AND w.position >= c.position + c.length
            ORDER BY w.position LIMIT 3
        ), ' ')
    END, NFD) COLLATE "C",
    book, book_id, start_offset
LIMIT %(limit)s;

-- name: collocates
SELECT * FROM collocates(%(word)s, %(lemma)s, %(pos)s, %(book_ids)s::integer[], %(span)s)
WHERE %(collocate_pos)s::text IS NULL OR pos = %(collocate_pos)s
ORDER BY log_dice DESC, lemma, pos
LIMIT %(limit)s;

-- name: topic_collocates
SELECT * FROM topic_collocates(%(topic)s, %(group)s, %(book_ids)s::integer[], %(span)s)
WHERE %(collocate_pos)s::text IS NULL OR pos = %(collocate_pos)s
ORDER BY log_dice DESC, lemma, pos
LIMIT %(limit)s;

-- name: word_matrix
SELECT position, form, array_agg(other_form ORDER BY other_position) AS other_forms,
    array_agg(similarity ORDER BY other_position) AS similarities
FROM word_similarities(%(first)s, %(second)s)
GROUP BY position, form
ORDER BY position;

-- name: sentence_of
SELECT sentence_id FROM occurrence WHERE occurrence_id = %(occurrence_id)s;

-- name: around_target
SELECT w.position, w.position - o.position AS distance, w.form AS word, (1 - (w.embedding <=> target.embedding))::real AS similarity
FROM occurrence o
JOIN word_embeddings w USING (sentence_id)
CROSS JOIN LATERAL (
    SELECT avg(embedding) AS embedding FROM word_embeddings
    WHERE sentence_id = o.sentence_id AND position BETWEEN o.position AND o.position + o.length - 1
) target
WHERE o.occurrence_id = %(occurrence_id)s
ORDER BY w.position;
