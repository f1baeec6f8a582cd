-- Internal: 1,000 seeded resamples of some books, each as how many times it draws every book.
CREATE OR REPLACE FUNCTION resamples(book_ids integer[], seed integer)
RETURNS TABLE (resample integer, draws vector, words double precision) STABLE
BEGIN ATOMIC
    WITH listed AS MATERIALIZED (
        SELECT count(*)::integer AS books, array_agg(b.word_count ORDER BY b.sha256 COLLATE "C") AS words
        FROM book b
        WHERE b.book_id = ANY(book_ids)
    )
    SELECT r, counted.draws::vector, counted.words
    FROM listed l
    CROSS JOIN generate_series(1, 1000) r
    CROSS JOIN LATERAL (
        SELECT array_agg(tally.draws ORDER BY tally.number) AS draws, sum(tally.draws::float8 * l.words[tally.number]) AS words
        FROM (
            -- Each book is listed once besides its draws, so that one never drawn counts zero.
            SELECT number::integer, count(*)::integer - 1 AS draws
            FROM (
                SELECT unnest(ARRAY[turn, 1 + (hashint8extended(r::bigint * 100000 + turn, seed) & 2147483647) % l.books])
                FROM generate_series(1, l.books) turn
            ) drawn (number)
            GROUP BY drawn.number
        ) tally
    ) counted;
END;

-- Internal: the binary logarithm of the ratio of two rates. A count of zero is taken as a half.
CREATE OR REPLACE FUNCTION log_ratio(a double precision, a_words double precision, b double precision, b_words double precision)
RETURNS double precision IMMUTABLE
RETURN CASE WHEN a + b > 0 THEN ln(greatest(a, 0.5) / a_words * b_words / greatest(b, 0.5)) / ln(2::float8) ELSE 0 END;

-- The features that most set the focus books apart from the reference ones: the log-likelihood, the log ratio as
-- the effect size, and its 95% interval from resampling each side's books. One book cannot be resampled, so the
-- interval is null unless each side has two.
CREATE OR REPLACE FUNCTION keyness(
    topic text, focus integer[], reference integer[], mining_id integer DEFAULT NULL, top integer DEFAULT NULL
) RETURNS TABLE (
    feature text, pattern_id integer, focus_count bigint, reference_count bigint, focus_per_10k double precision,
    reference_per_10k double precision, log_likelihood double precision, log_ratio double precision,
    log_ratio_low double precision, log_ratio_high double precision
) STABLE
BEGIN ATOMIC
    WITH sides AS MATERIALIZED (
        SELECT b.book_id, b.sha256, b.word_count, b.book_id = ANY(focus) AS is_focus
        FROM book b
        WHERE b.book_id = ANY(focus || reference) AND b.word_count > 0
    ),
    sizes AS MATERIALIZED (
        SELECT sum(word_count) FILTER (WHERE is_focus)::float8 AS focus_words,
            sum(word_count) FILTER (WHERE NOT is_focus)::float8 AS reference_words,
            array_agg(book_id) FILTER (WHERE is_focus) AS focus_books,
            array_agg(book_id) FILTER (WHERE NOT is_focus) AS reference_books
        FROM sides
    ),
    counts AS MATERIALIZED (
        SELECT c.feature, c.pattern_id, c.rank, c.book_id, s.is_focus, c.count
        FROM feature_counts(topic, mining_id, NULL, false) c
        JOIN sides s USING (book_id)
    ),
    ranked AS MATERIALIZED (
        SELECT t.*, z.focus_words, z.reference_words, 2 * (
            coalesce(t.a * ln(nullif(t.a, 0) / z.focus_words / overall), 0)
            + coalesce(t.b * ln(nullif(t.b, 0) / z.reference_words / overall), 0)
        ) AS log_likelihood
        FROM (
            SELECT c.feature, c.pattern_id, c.rank, jsonb_object_agg(c.book_id, c.count) AS by_book,
                coalesce(sum(c.count) FILTER (WHERE c.is_focus), 0)::float8 AS a,
                coalesce(sum(c.count) FILTER (WHERE NOT c.is_focus), 0)::float8 AS b
            FROM counts c
            GROUP BY c.feature, c.pattern_id, c.rank
        ) t
        CROSS JOIN sizes z
        CROSS JOIN CAST((t.a + t.b) / (z.focus_words + z.reference_words) AS float8) AS overall
        ORDER BY log_likelihood DESC, t.rank, t.feature
        LIMIT top
    ),
    profiles AS MATERIALIZED (
        SELECT r.*, own.*
        FROM ranked r
        CROSS JOIN LATERAL (
            SELECT (array_agg(n.count ORDER BY s.sha256 COLLATE "C") FILTER (WHERE s.is_focus))::vector AS in_focus,
                (array_agg(n.count ORDER BY s.sha256 COLLATE "C") FILTER (WHERE NOT s.is_focus))::vector AS in_reference
            FROM sides s
            CROSS JOIN LATERAL (SELECT coalesce((r.by_book ->> s.book_id::text)::real, 0) AS count) n
        ) own
    ),
    draws AS MATERIALIZED (
        SELECT f.draws AS focus_draws, f.words AS focus_words, r.draws AS reference_draws, r.words AS reference_words
        FROM sizes z
        CROSS JOIN resamples(z.focus_books, 1) f
        JOIN resamples((SELECT reference_books FROM sizes), 2) r USING (resample)
        WHERE cardinality(z.focus_books) > 1 AND cardinality(z.reference_books) > 1
    )
    SELECT p.feature, p.pattern_id, p.a::bigint, p.b::bigint, 1e4 * p.a / p.focus_words, 1e4 * p.b / p.reference_words,
        p.log_likelihood, log_ratio(p.a, p.focus_words, p.b, p.reference_words), spread.bounds[1], spread.bounds[2]
    FROM profiles p
    CROSS JOIN LATERAL (
        SELECT percentile_cont(ARRAY[0.025, 0.975]) WITHIN GROUP (ORDER BY log_ratio(a, focus_words, b, reference_words)) AS bounds
        FROM (
            SELECT inner_product(d.focus_draws, p.in_focus) AS a, d.focus_words,
                inner_product(d.reference_draws, p.in_reference) AS b, d.reference_words
            FROM draws d
            OFFSET 0
        ) resampled
    ) spread
    ORDER BY p.log_likelihood DESC, p.rank, p.feature;
END;
