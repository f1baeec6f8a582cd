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
FROM (
    SELECT array_agg(sentence_id), array_agg(position), array_agg(length)
    FROM word_hits(%(word)s, %(lemma)s, %(pos)s, %(book_ids)s::integer[], %(scope)s::jsonb)
) hits (sentence_ids, positions, lengths)
CROSS JOIN sorted_lines(sentence_ids, positions, lengths, %(sort)s, %(limit)s::bigint, %(width)s)
ORDER BY number;

-- name: likelier_lemma
-- The lemma that this word has most often, unless the word itself is a commoner lemma.
WITH counted AS (
    SELECT lower(l.lemma) AS lemma, sum(u.uses) AS uses
    FROM lexeme l
    JOIN book_lexeme u USING (lexeme_id)
    WHERE (l.keys @> ARRAY[%(lemma)s::text] AND l.modern = %(lemma)s) OR l.lemma = %(lemma)s
    GROUP BY 1
)
SELECT nullif(lemma, %(lemma)s) FROM counted ORDER BY uses DESC, lemma <> %(lemma)s, lemma LIMIT 1;

-- name: collocates
SELECT * FROM collocates(
    %(word)s, %(lemma)s, %(pos)s, %(book_ids)s::integer[], %(span)s, %(scope)s::jsonb, %(side)s, %(function_words)s
)
WHERE %(collocate_pos)s::text IS NULL OR pos = %(collocate_pos)s
ORDER BY log_dice DESC, lemma, pos
LIMIT %(limit)s;

-- name: topic_collocates
SELECT * FROM topic_collocates(%(topic)s, %(group)s, %(book_ids)s::integer[], %(span)s, %(scope)s::jsonb, %(side)s, %(function_words)s)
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
SELECT * FROM around(%(occurrence_id)s);

-- name: sample_sentences
-- Ten sentences of moderate length for each of the twelve largest groups, the same ones in every run.
SELECT DISTINCT unnest(sentence_ids) FROM (
    SELECT (array_agg(o.sentence_id ORDER BY s.token_count > 40, md5(s.text)))[:10] AS sentence_ids
    FROM mining m
    JOIN graph g USING (graph_id)
    CROSS JOIN counted_items(g.space_id, 1, g.book_ids, g.scope) c
    JOIN occurrence o USING (occurrence_id)
    JOIN sentence s ON s.sentence_id = o.sentence_id
    WHERE m.mining_id = %(mining_id)s
    GROUP BY o.word_group
    ORDER BY count(*) DESC, o.word_group
    LIMIT 12
) chosen
ORDER BY 1;
