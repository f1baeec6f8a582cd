-- name: analyses
SELECT name, method ->> 'topic' AS topic, (SELECT count(*) FROM analysis_books WHERE analysis = name) AS books,
    (SELECT count(*) FROM analysis_patterns WHERE analysis = name) AS patterns, method ->> 'unit' AS unit,
    (method ->> 'size')::integer AS size, (method ->> 'threshold')::float8 AS threshold, method ->> 'encoder' AS encoder,
    created_at::date AS saved
FROM analyses
WHERE %(name)s::text IS NULL OR name = %(name)s
ORDER BY name;

-- name: method
SELECT method FROM analyses WHERE name = %(name)s;

-- name: books
SELECT title, author, year, word_count, sha256 FROM analysis_books WHERE analysis = %(name)s ORDER BY year, title, sha256;

-- name: patterns
SELECT rank, template, support, matches, cohesion, example, longest_template, longest_support, query, name
FROM analysis_patterns
WHERE analysis = %(name)s
ORDER BY rank;

-- name: members
SELECT rank, word_group, form, text, similarity, quotation, book, author, year, part, chapter, start_offset
FROM analysis_members
WHERE analysis = %(name)s
ORDER BY rank, year, book, sha256, start_offset;

-- name: distribution
SELECT facet, rank, feature, value, words, count, per_10k, dispersion FROM analysis_distribution WHERE analysis = %(name)s
ORDER BY number;

-- name: keyness
SELECT rank, feature, focus_count, reference_count, focus_per_10k, reference_per_10k, log_likelihood, log_ratio,
    log_ratio_low, log_ratio_high
FROM analysis_keyness
WHERE analysis = %(name)s
ORDER BY number;

-- name: sketches
SELECT word_group, relation, filler, count, frequency, log_dice FROM analysis_sketches WHERE analysis = %(name)s
ORDER BY word_group, relation, log_dice DESC, filler;
