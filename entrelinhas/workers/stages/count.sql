-- name: forms
SELECT form, is_word, sum(uses) AS uses FROM book_lexeme JOIN lexeme USING (lexeme_id)
WHERE book_id = %(book_id)s
GROUP BY form, is_word;

-- name: finish
UPDATE book SET counted_model_id = %(model_id)s, subword_count = %(subwords)s, split_word_count = %(split_words)s
WHERE book_id = %(book_id)s;
