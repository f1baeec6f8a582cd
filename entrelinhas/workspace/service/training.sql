-- name: queue
INSERT INTO training (kind, settings) VALUES (%(kind)s, %(settings)s) RETURNING training_id;

-- name: loaded_words
SELECT coalesce(sum(coalesce(word_count, length(text) - length(replace(text, ' ', '')))), 0) FROM book;

-- name: book_ids
SELECT array_agg(book_id ORDER BY sha256 COLLATE "C") FROM book;
