-- Internal: what is counted. With no mining, a topic's word groups; with one, its families or some of them.
CREATE OR REPLACE FUNCTION feature_counts(topic text, mining_id integer, pattern_ids integer[], by_chapter boolean)
RETURNS TABLE (feature text, pattern_id integer, rank integer, book_id integer, division integer, count bigint) STABLE
BEGIN ATOMIC
    SELECT used.feature, used.pattern_id, used.rank, used.book_id,
        CASE WHEN by_chapter THEN (SELECT s.division FROM sentence s WHERE s.sentence_id = used.sentence_id) END, count(*)
    FROM (
        SELECT o.word_group, NULL::integer, NULL::integer, o.book_id, o.sentence_id
        FROM occurrences o
        WHERE feature_counts.mining_id IS NULL AND o.topic = feature_counts.topic
        UNION ALL
        SELECT p.template, p.pattern_id, p.rank, o.book_id, o.sentence_id
        FROM pattern p
        JOIN pattern_member USING (pattern_id)
        JOIN occurrences o USING (occurrence_id)
        WHERE p.mining_id = feature_counts.mining_id AND (pattern_ids IS NULL OR p.pattern_id = ANY(pattern_ids))
    ) used (feature, pattern_id, rank, book_id, sentence_id)
    GROUP BY 1, 2, 3, 4, 5;
END;

-- Internal: the pieces of the corpus, by a facet of book_facets or by chapter. Pieces of one part add up.
CREATE OR REPLACE FUNCTION corpus_pieces(facet text, book_ids integer[])
RETURNS TABLE (part bigint, value text, book_id integer, division integer, words bigint) STABLE
BEGIN ATOMIC
    SELECT dense_rank() OVER (ORDER BY piece.value = 'unknown', piece.heading, piece.division),
        piece.value, piece.book_id, piece.division, piece.words
    FROM (
        SELECT f.value, f.value, b.book_id, NULL::integer, b.word_count::bigint
        FROM book b
        JOIN book_facets f USING (book_id)
        WHERE f.facet = corpus_pieces.facet AND corpus_pieces.facet <> 'chapter'
        UNION ALL
        SELECT concat_ws(' · ', f.value, chapter.part, chapter.chapter), f.value, f.book_id, chapter.division, chapter.words
        FROM (
            SELECT s.book_id, s.division, max(s.part) AS part, max(s.chapter) AS chapter, sum(s.word_count) AS words
            FROM sentence s
            WHERE corpus_pieces.facet = 'chapter'
            GROUP BY s.book_id, s.division
        ) chapter
        JOIN book_facets f ON f.book_id = chapter.book_id AND f.facet = 'book'
    ) piece (value, heading, book_id, division, words)
    WHERE piece.words > 0 AND (book_ids IS NULL OR piece.book_id = ANY(book_ids));
END;

-- Counts and rates of a topic's word groups, or of a mining's families, by a facet or by chapter. Dispersion is
-- Gries's DP: 0 where a feature is spread like the words, near 1 where it is confined to a small part. Chapters
-- without the feature are left out. `pattern_ids` chooses some of the families.
CREATE OR REPLACE FUNCTION distribution(
    topic text, facet text DEFAULT 'book', mining_id integer DEFAULT NULL, book_ids integer[] DEFAULT NULL,
    pattern_ids integer[] DEFAULT NULL
) RETURNS TABLE (
    feature text, pattern_id integer, value text, books bigint, words bigint, count bigint,
    per_10k double precision, dispersion double precision
) STABLE
BEGIN ATOMIC
    WITH pieces AS MATERIALIZED (
        SELECT * FROM corpus_pieces(facet, book_ids) p
        WHERE coalesce(p.book_id = ANY((
            SELECT m.book_ids FROM minings m WHERE m.mining_id = distribution.mining_id
        )::integer[]), true)
    ),
    parts AS MATERIALIZED (
        SELECT p.part, p.value, count(*) AS books, sum(p.words)::bigint AS words,
            sum(p.words)::float8 / sum(sum(p.words)) OVER () AS expected
        FROM pieces p
        GROUP BY p.part, p.value
    ),
    counts AS MATERIALIZED (
        SELECT c.feature, c.pattern_id, coalesce(c.rank, 0) AS rank, p.part, sum(c.count)::bigint AS count,
            sum(c.count)::float8 / sum(sum(c.count)) OVER (PARTITION BY c.feature, c.pattern_id) AS observed
        FROM feature_counts(topic, mining_id, pattern_ids, facet = 'chapter') c
        JOIN pieces p ON p.book_id = c.book_id AND coalesce(p.division, -1) = coalesce(c.division, -1)
        GROUP BY c.feature, c.pattern_id, c.rank, p.part
    ),
    features AS MATERIALIZED (
        SELECT c.feature, c.pattern_id, c.rank, sum(greatest(c.observed - p.expected, 0)) AS dispersion
        FROM counts c
        JOIN parts p USING (part)
        GROUP BY c.feature, c.pattern_id, c.rank
    ),
    cells AS (
        SELECT c.feature, c.rank, c.part, c.count FROM counts c
        UNION ALL
        SELECT f.feature, f.rank, p.part, 0 FROM features f, parts p WHERE facet <> 'chapter'
    )
    SELECT f.feature, f.pattern_id, p.value, p.books, p.words, cell.count, 1e4::float8 * cell.count / p.words, f.dispersion
    FROM (SELECT feature, rank, part, max(count) AS count FROM cells GROUP BY feature, rank, part) cell
    JOIN features f USING (feature, rank)
    JOIN parts p USING (part)
    ORDER BY f.rank, f.feature, p.part;
END;
