-- name: method
-- needs: mined
SELECT * FROM mined;

-- name: shown
-- needs: labelled
SELECT *, coalesce(name, template) AS label FROM labelled WHERE is_hidden = $hidden OR $pattern_id IS NOT NULL;

-- name: summary
-- needs: corpus, labelled, mined
SELECT count(*) FILTER (NOT is_hidden) AS families, count(*) FILTER (is_hidden) AS hidden,
    coalesce(sum(support) FILTER (NOT is_hidden), 0)::bigint AS members, (SELECT count(*) FROM corpus) AS books,
    (SELECT item_count FROM mined) AS items
FROM labelled;

-- name: families
-- needs: placed, shown
SELECT pattern_id, rank, name, template, example, support, matches, count(DISTINCT book_id) AS books, cohesion, size,
    longest_template, longest_size, longest_support, is_hidden, query
FROM shown
JOIN placed USING (pattern_id)
GROUP BY ALL
ORDER BY rank;

-- name: names
-- needs: fates
SELECT *, NOT (overlap = 1 AND added = 0 AND (is_shown OR is_hidden)) AS has_changed FROM fates ORDER BY name, label_id;

-- name: changed_ids
-- needs: names
SELECT label_id FROM names WHERE has_changed;

-- name: named_passages
-- needs: anchored, names
SELECT name, anchored.* EXCLUDE (start_offset) FROM names JOIN anchored USING (label_id) ORDER BY name, label_id, year, book, start_offset;

-- name: by_group
-- needs: shown, split
SELECT pattern_id, rank, template, word_group, split.support, wordings
FROM shown
JOIN split USING (pattern_id)
ORDER BY rank, split.support DESC, word_group;

-- name: members
-- needs: corpus, placed, quoted, shown
SELECT pattern_id, rank, name, template, occurrence_id, before, form, after, sentence, book, author, year, part, chapter, similarity,
    100 * start_offset / characters AS percent_of_book
FROM shown
JOIN placed USING (pattern_id)
JOIN quoted USING (occurrence_id)
JOIN corpus USING (book_id)
ORDER BY rank, is_example DESC, similarity DESC, sha256, start_offset;

-- name: slots
-- needs: filled
SELECT slot, list({'word': word, 'members': members} ORDER BY members DESC, word)[:6] AS words
FROM (SELECT slot, word, sum(members)::bigint AS members FROM filled GROUP BY ALL)
GROUP BY slot
ORDER BY slot;

-- name: foremost
-- needs: shown
SELECT pattern_id, rank, rank || '. ' || label AS label FROM shown ORDER BY rank LIMIT $leading;

-- name: foremost_ids
-- needs: foremost
SELECT pattern_id FROM foremost;

-- name: along_books
-- needs: corpus, foremost, foremost_quoted
SELECT l.label, occurrence_id, before, form, after, sentence, book, author, year, chapter,
    100 * start_offset / characters AS percent_of_book
FROM foremost l
JOIN foremost_quoted USING (pattern_id)
JOIN corpus USING (book_id)
ORDER BY l.rank, year, book, percent_of_book;

-- name: facet_rates
-- needs: facets, rates
-- As distribution() gives them. Adding up the books spares it finding a voice's words again for each facet.
SELECT *, 1e4 * count / words AS per_10k,
    sum(greatest(observed - expected, 0)) OVER (PARTITION BY facet, feature, pattern_id) AS dispersion
FROM (
    SELECT *, count / sum(count) OVER same AS observed, words / sum(words) OVER same AS expected
    FROM (
        SELECT facet, feature, pattern_id, value, count(*) AS books, sum(words)::bigint AS words, sum(count)::bigint AS count
        FROM rates
        JOIN facets USING (book)
        GROUP BY ALL
    )
    WINDOW same AS (PARTITION BY facet, feature, pattern_id)
);

-- name: distribution
-- needs: corpus, facet_rates, foremost
SELECT facet, pattern_id IS NOT NULL AS is_family, coalesce(l.label, feature) AS feature, value, books, words, count,
    per_10k, dispersion
FROM facet_rates
LEFT JOIN foremost l USING (pattern_id)
ORDER BY facet, is_family, l.rank, feature, (SELECT year FROM corpus WHERE facet = 'book' AND book = value), value = 'unknown', value;

-- name: keyness
-- needs: keys, shown
SELECT pattern_id, coalesce(rank || '. ' || label, feature) AS feature, keys.* EXCLUDE (feature, pattern_id),
    $focus_named::text[] AS focus_named, $reference_named::text[] AS reference_named
FROM keys
LEFT JOIN shown USING (pattern_id)
WHERE pattern_id IS NULL OR label IS NOT NULL
QUALIFY pattern_id IS NULL OR row_number() OVER (PARTITION BY pattern_id IS NULL ORDER BY log_likelihood DESC, rank, keys.feature)
    <= coalesce($most_different, 2147483647)
ORDER BY pattern_id IS NOT NULL, log_ratio DESC, feature;

-- name: sides
-- needs: corpus
-- With narration against speech, a book is on both.
SELECT book, side FROM corpus, (VALUES ('focus'), ('reference')) sides (side)
WHERE CASE side WHEN 'focus' THEN book_id IN $focus ELSE book_id IN $reference END
ORDER BY year, book;

-- name: pairs_to_compare
-- needs: foremost, placed
-- A leading family's example, and its closest member from another sentence, of another book if there is one.
SELECT one.occurrence_id, one.sentence_id, other.occurrence_id AS other_occurrence_id, other.sentence_id AS other_sentence_id
FROM foremost
JOIN placed one USING (pattern_id)
JOIN placed other ON other.pattern_id = one.pattern_id AND other.sentence_id <> one.sentence_id
WHERE one.is_example
QUALIFY row_number() OVER (
    PARTITION BY rank ORDER BY other.book_id = one.book_id, other.similarity DESC, other.start_offset
) = 1
ORDER BY rank
LIMIT 2;

-- name: word_by_word
-- needs: word_pairs
SELECT number, position, form, other_position, other_form, similarity
FROM word_pairs
WHERE abs(position - target) <= 6 AND abs(other_position - other_target) <= 6
ORDER BY number, position, other_position;

-- name: points
-- needs: located, placed, shown
-- given: vector_labels
SELECT v.*, l.occurrence_id, l.before, l.form, l.after, l.chapter, CASE WHEN s.rank IS NOT NULL THEN s.rank || '. ' || s.label END AS family,
    (v.year // 10 * 10)::text AS decade
FROM vector_labels v
JOIN located l ON l.item_id = v.id
LEFT JOIN placed p USING (occurrence_id)
LEFT JOIN shown s USING (pattern_id)
ORDER BY v.number;

-- name: books_used
-- needs: corpus
SELECT book AS title, author, year, movement, word_count, sha256 FROM corpus ORDER BY year, book;

-- name: terms_used
-- needs: terms
SELECT word_group, terms, occurrences, excluded FROM terms ORDER BY word_group;

-- name: sources_used
-- needs: used_models
SELECT * FROM used_models ORDER BY role;
