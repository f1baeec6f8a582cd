-- name: summary
-- needs: corpus
SELECT count(*) AS books, sum(sentences)::bigint AS sentences, sum(words)::bigint AS words,
    sum(subwords)::bigint AS subwords, sum(split_words) / sum(words) FILTER (split_words IS NOT NULL) AS split_share
FROM corpus;

-- name: by_book
-- needs: corpus
SELECT book, author, year, sentences, words, tokens, subwords, split_share FROM corpus ORDER BY year, book;

-- name: sentence_lengths
-- needs: corpus, lengths
SELECT book AS name, count(*) AS count, avg(word_count) AS mean, quantile_cont(word_count, 0.05) AS low,
    quantile_cont(word_count, 0.25) AS q1, quantile_cont(word_count, 0.5) AS median,
    quantile_cont(word_count, 0.75) AS q3, quantile_cont(word_count, 0.95) AS high
FROM lengths
JOIN corpus USING (book_id)
GROUP BY book, year
ORDER BY year, book;

-- name: sentence_shapes
-- needs: corpus, shapes
SELECT counted, count, sum(shapes.sentences)::bigint AS sentences
FROM shapes
JOIN corpus USING (book_id)
GROUP BY ALL
ORDER BY counted, count;

-- name: parts_of_speech
-- needs: corpus, tags
SELECT book, pos, uses::bigint AS uses, 100 * uses / sum(uses) OVER (PARTITION BY book) AS percent
FROM tags
JOIN corpus USING (book_id)
ORDER BY sum(uses) OVER (PARTITION BY pos) DESC, pos, year, book;

-- name: similarity_summary
-- needs: compared
SELECT * FROM compared ORDER BY topic, size = 0, size;

-- name: similarities
-- needs: compared, cosines
SELECT graph_id, topic, size, cosine, 100 * cosines.pairs / sum(cosines.pairs) OVER (PARTITION BY graph_id) AS percent
FROM cosines
JOIN compared USING (graph_id)
ORDER BY ALL;

-- name: books_used
-- needs: corpus
SELECT book AS title, author, year, movement, words AS word_count, sha256 FROM corpus ORDER BY year, book;

-- name: sources_used
-- needs: used_models
SELECT * FROM used_models ORDER BY role;
