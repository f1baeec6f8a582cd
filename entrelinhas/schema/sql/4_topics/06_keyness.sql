-- Internal: the binary logarithm of the ratio of two rates. A count of zero is taken as a half.
CREATE OR REPLACE FUNCTION log_ratio(a double precision, a_words double precision, b double precision, b_words double precision)
RETURNS double precision IMMUTABLE
RETURN CASE WHEN a + b > 0 THEN ln(greatest(a, 0.5) / a_words * b_words / greatest(b, 0.5)) / ln(2::float8) ELSE 0 END;

-- Internal: half the width of a log ratio's 95% interval. The arrays have, book by book, its count and its words on
-- each side. The variance is the jackknife's over the books, or the counts' own (Poisson) if that is greater. It is
-- null with under three books a side or eight in all, since no way of dealing out so few books is rare at 5%.
CREATE OR REPLACE FUNCTION log_ratio_margin(a float8[], a_words float8[], b float8[], b_words float8[])
RETURNS double precision IMMUTABLE PARALLEL SAFE
RETURN (
    WITH books AS (SELECT * FROM unnest(a, a_words, b, b_words) book (a, a_words, b, b_words) WHERE book.a_words + book.b_words > 0),
    totals AS (
        SELECT sum(k.a) AS a, sum(k.a_words) AS a_words, sum(k.b) AS b, sum(k.b_words) AS b_words,
            least(count(*) FILTER (WHERE k.a_words > 0), count(*) FILTER (WHERE k.b_words > 0)) - 1::float8 AS df
        FROM books k
        HAVING count(*) >= 8 AND count(*) FILTER (WHERE k.a_words > 0) >= 3 AND count(*) FILTER (WHERE k.b_words > 0) >= 3
    )
    -- The first factor is Student's t at 97.5%, by its Cornish-Fisher expansion.
    SELECT (1.96 + 2.372 / t.df + 2.823 / t.df ^ 2 + 2.556 / t.df ^ 3 + 2.1 / t.df ^ 4) * sqrt(greatest(
        (count(*) - 1) * var_pop(log_ratio(t.a - k.a, t.a_words - k.a_words, t.b - k.b, t.b_words - k.b_words)),
        (1 / greatest(t.a, 0.5) + 1 / greatest(t.b, 0.5)) / ln(2::float8) ^ 2
    ))
    FROM totals t, books k
    GROUP BY t.df, t.a, t.b
);

-- The features that most set the focus apart from the reference: the log-likelihood, the log ratio as the effect
-- size, and its 95% interval over books, which takes three books a side and eight in all. Each side is some books,
-- or a scope in them (see word_places).
CREATE OR REPLACE FUNCTION keyness(
    topic text, focus integer[], reference integer[], mining_id integer DEFAULT NULL, top integer DEFAULT NULL,
    focus_scope jsonb DEFAULT NULL, reference_scope jsonb DEFAULT NULL
) RETURNS TABLE (
    feature text, pattern_id integer, focus_count bigint, reference_count bigint, focus_per_10k double precision,
    reference_per_10k double precision, log_likelihood double precision, log_ratio double precision,
    log_ratio_low double precision, log_ratio_high double precision
) STABLE
BEGIN ATOMIC
    WITH sides AS MATERIALIZED (
        SELECT true AS is_focus, p.book_id, p.places, p.words FROM corpus_pieces('book', focus, focus_scope) p
        UNION ALL
        SELECT false, p.book_id, p.places, p.words FROM corpus_pieces('book', reference, reference_scope) p
    ),
    sizes AS MATERIALIZED (
        SELECT s.book_id, coalesce(sum(s.words) FILTER (WHERE s.is_focus), 0)::float8 AS focus_words,
            coalesce(sum(s.words) FILTER (WHERE NOT s.is_focus), 0)::float8 AS reference_words
        FROM sides s
        GROUP BY s.book_id
    ),
    counts AS MATERIALIZED (
        SELECT u.feature, u.pattern_id, u.rank, u.book_id,
            count(*) FILTER (WHERE s.is_focus) AS a, count(*) FILTER (WHERE NOT s.is_focus) AS b
        FROM feature_uses(topic, mining_id, NULL) u
        JOIN sides s ON s.book_id = u.book_id AND (s.places IS NULL OR u.place <@ s.places)
        GROUP BY u.feature, u.pattern_id, u.rank, u.book_id
    ),
    ranked AS MATERIALIZED (
        SELECT t.*, z.focus_words, z.reference_words, 2 * (
            coalesce(t.a * ln(nullif(t.a, 0) / z.focus_words / overall), 0)
            + coalesce(t.b * ln(nullif(t.b, 0) / z.reference_words / overall), 0)
        ) AS log_likelihood
        FROM (
            SELECT c.feature, c.pattern_id, c.rank, sum(c.a)::float8 AS a, sum(c.b)::float8 AS b,
                jsonb_object_agg(c.book_id, c.a) AS a_by_book, jsonb_object_agg(c.book_id, c.b) AS b_by_book
            FROM counts c
            GROUP BY c.feature, c.pattern_id, c.rank
        ) t
        CROSS JOIN (SELECT sum(focus_words), sum(reference_words) FROM sizes) z (focus_words, reference_words)
        CROSS JOIN CAST((t.a + t.b) / (z.focus_words + z.reference_words) AS float8) AS overall
        WHERE z.focus_words > 0 AND z.reference_words > 0
        ORDER BY log_likelihood DESC, t.rank, t.feature
        LIMIT top
    )
    SELECT r.feature, r.pattern_id, r.a::bigint, r.b::bigint, 1e4 * r.a / r.focus_words, 1e4 * r.b / r.reference_words,
        r.log_likelihood, ratio, ratio - spread.margin, ratio + spread.margin
    FROM ranked r
    CROSS JOIN log_ratio(r.a, r.focus_words, r.b, r.reference_words) ratio
    CROSS JOIN LATERAL (
        SELECT log_ratio_margin(
            array_agg(coalesce((r.a_by_book -> z.book_id::text)::float8, 0)), array_agg(z.focus_words),
            array_agg(coalesce((r.b_by_book -> z.book_id::text)::float8, 0)), array_agg(z.reference_words)
        ) AS margin
        FROM sizes z
        OFFSET 0
    ) spread
    ORDER BY r.log_likelihood DESC, r.rank, r.feature;
END;
