-- name: text
SELECT text FROM book WHERE book_id = %(book_id)s;

-- name: forget
WITH frequencies AS (DELETE FROM book_lexeme WHERE book_id = %(book_id)s),
fillers AS (DELETE FROM book_filler WHERE book_id = %(book_id)s)
DELETE FROM sentence WHERE book_id = %(book_id)s;

-- name: stage_lexemes
-- A restore may hold `lexeme` while it waits for this worker's claim, and Postgres cannot see that deadlock.
SET lock_timeout = '1min';
CREATE TEMPORARY TABLE new_lexeme AS
SELECT form, lemma, pos, morph, modern, keys, is_word FROM lexeme WITH NO DATA;

-- name: add_lexemes
-- In one order, so that two workers with words in common wait for each other instead of deadlocking.
INSERT INTO lexeme (form, lemma, pos, morph, modern, keys, is_word, tagger_id)
SELECT *, %(tagger_id)s FROM new_lexeme n
WHERE NOT EXISTS (
    SELECT FROM lexeme l WHERE (l.form, l.lemma, l.pos, l.morph, l.tagger_id) = (n.form, n.lemma, n.pos, n.morph, %(tagger_id)s)
)
ORDER BY form, lemma, pos, morph
ON CONFLICT DO NOTHING;

-- name: lexeme_ids
SELECT lexeme_id, form, lemma, pos, morph FROM lexeme JOIN new_lexeme USING (form, lemma, pos, morph)
WHERE tagger_id = %(tagger_id)s;

-- name: finish
UPDATE book
SET tagger_id = %(tagger_id)s, matched_revision = NULL, counted_model_id = NULL,
    (sentence_count, word_count, token_count) = (
        SELECT count(*), coalesce(sum(word_count), 0), coalesce(sum(token_count), 0)
        FROM sentence WHERE book_id = %(book_id)s
    )
WHERE book_id = %(book_id)s;
