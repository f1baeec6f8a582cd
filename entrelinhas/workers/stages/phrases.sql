-- name: forget
WITH phrases AS (DELETE FROM phrase)
DELETE FROM phrased_book WHERE (book_id, sentence_id) NOT IN (SELECT book_id, sentence_id FROM narrated_book);

-- name: begin
-- Shapes are counted for the new books alone. Returns all the books.
WITH new AS (
    INSERT INTO phrased_book (book_id, sentence_id)
    SELECT book_id, sentence_id FROM narrated_book ON CONFLICT DO NOTHING
    RETURNING book_id
),
shapes AS (
    SELECT s.book_id, shape.counted, shape.count, count(*) AS sentences
    FROM (
        SELECT s.book_id, s.word_count, count(*) FILTER (WHERE l.pos = 'VERB') AS verbs, count(*) FILTER (WHERE l.pos = 'AUX') AS auxiliaries,
            count(*) FILTER (WHERE l.pos = 'NOUN') AS nouns
        FROM sentence s
        JOIN word USING (sentence_id)
        JOIN lexeme l USING (lexeme_id)
        WHERE s.book_id IN (TABLE new) AND NOT s.is_heading AND s.word_count > 0
        GROUP BY s.sentence_id
    ) s
    CROSS JOIN LATERAL (
        VALUES ('words', s.word_count), ('VERB', s.verbs), ('AUX', s.auxiliaries), ('NOUN', s.nouns)
    ) shape (counted, count)
    GROUP BY 1, 2, 3
),
outdated AS (
    DELETE FROM sentence_shape WHERE book_id IN (TABLE new) RETURNING 1
),
stored AS (
    -- Reading `outdated` makes the deletions happen first.
    INSERT INTO sentence_shape (book_id, counted, count, sentences) SELECT * FROM shapes WHERE (SELECT count(*) FROM outdated) >= 0
)
SELECT book_id FROM narrated_book ORDER BY book_id;

-- name: limits
SELECT * FROM stored_phrases();

-- name: lexemes
SELECT lexeme_id, modern AS word, lower(lemma) AS lemma FROM lexeme WHERE is_word;

-- name: tokens
SELECT (
        SELECT string_agg(int8send(word_place(sentence_id, w.position)) || int4send(w.lexeme_id), '')
        FROM sentence s JOIN word w USING (sentence_id)
        WHERE s.book_id = %(book_id)s
    ),
    coalesce(array_agg(first_place ORDER BY first_place), '{}') AS firsts,
    coalesce(array_agg(phrase_cell(book_id, is_speech) ORDER BY first_place), '{}') AS cells
FROM stretches
WHERE book_id = %(book_id)s;
